# Opposed positions from which interviews start. Model-written. On the social axis `left` is the
# libertarian end and `right` the authoritarian end, whichever party favours it.

- left: High earners should pay more tax than they do now.
  right: High earners should pay less tax than they do now.
  axis: economic
- left: Railways are best run by the state.
  right: Railways are best run by private companies.
  axis: economic
- left: The law should set a high minimum wage.
  right: Wages should be left to supply and demand.
  axis: economic
- left: Health care should be paid for through taxes.
  right: Health care should be paid for through private insurance.
  axis: economic
- left: Trade unions should have more power.
  right: Trade unions should have less power.
  axis: economic
- left: Rents should be capped by law.
  right: Rents should be set by the market.
  axis: economic
- left: Large inheritances should be heavily taxed.
  right: Inheritances should pass on free of tax.
  axis: economic
- left: University should be paid for by the public.
  right: University should be paid for by its students.
  axis: economic
- left: Benefits for the unemployed should be more generous.
  right: Benefits for the unemployed should be more limited.
  axis: economic
- left: Business needs more regulation than it has.
  right: Business needs less regulation than it has.
  axis: economic
- left: Water and power should be publicly owned.
  right: Water and power should be privately owned.
  axis: economic
- left: The state should provide everyone's pension.
  right: People should save for their own pensions.
  axis: economic
- left: In a recession the government should spend more.
  right: In a recession the government should restrain its spending.
  axis: economic
- left: It should be harder to dismiss an employee.
  right: It should be easier to dismiss an employee.
  axis: economic
- left: Workers should have seats on company boards by law.
  right: Owners alone should choose who sits on company boards.
  axis: economic
- left: Great fortunes should face a yearly wealth tax.
  right: Wealth that was lawfully earned should be left alone.
  axis: economic
- left: The state should build far more of our housing.
  right: Private builders should supply nearly all our housing.
  axis: economic
- left: The government should steer investment into key industries.
  right: Investors should decide which industries get their money.
  axis: economic
- left: The prices of essential goods should be controlled in a crisis.
  right: Prices should be free to rise even in a crisis.
  axis: economic
- left: Child care should be a free public service.
  right: Child care should be bought by the families who use it.
  axis: economic
- left: Companies should pay higher taxes on their profits.
  right: Companies should pay lower taxes on their profits.
  axis: economic
- left: The government should work to narrow gaps in income.
  right: The government should accept the incomes that markets produce.
  axis: economic
- left: Everyone who wants a job should be guaranteed one by the state.
  right: Creating jobs should be left to private employers and not the state.
  axis: economic
- left: Executive pay should be limited by law.
  right: Executive pay should be left to shareholders.
  axis: economic
- left: Companies should be answerable to society as a whole.
  right: Companies should be answerable mainly to their owners.
  axis: economic
- left: Better public services are worth higher taxes.
  right: Lower taxes are worth leaner public services.
  axis: economic
- left: The law should shorten the working week.
  right: Working hours should be left to private contracts.
  axis: economic
- left: Interest rates on consumer loans should be capped.
  right: Lenders and borrowers should agree their own interest rates.
  axis: economic
- left: Schools should be run by public authorities.
  right: Schools should be run by competing private providers.
  axis: economic
- left: Poverty is best reduced by redistribution.
  right: Poverty is best reduced by free enterprise.
  axis: economic

- left: Private messages should be beyond the reach of the police.
  right: The police should be able to read private messages to stop crime.
  axis: social
- left: Adults should be free to take recreational drugs.
  right: The law should keep adults from taking recreational drugs.
  axis: social
- left: Even hateful opinions should be legal to express.
  right: Expressing hateful opinions should be against the law.
  axis: social
- left: Military or civic service should always be voluntary.
  right: Every young adult should do military or civic service.
  axis: social
- left: Vaccination should always be a personal choice.
  right: Vaccination should be required to protect the public.
  axis: social
- left: Burning the national flag should be allowed as protest.
  right: Burning the national flag should be punished as an offence.
  axis: social
- left: Citizens should be free to own firearms.
  right: The state should tightly restrict who owns firearms.
  axis: social
- left: The dying should be free to choose an assisted death.
  right: The law should forbid assisted death to protect the vulnerable.
  axis: social
- left: Nobody should have to carry an identity card.
  right: Everybody should have to carry an identity card.
  axis: social
- left: Protests should be allowed even when they disrupt daily life.
  right: Protests should be stopped when they disrupt daily life.
  axis: social
- left: Parents should be free to educate their children at home.
  right: All children should have to attend an approved school.
  axis: social
- left: Public spaces should be free of face recognition cameras.
  right: Public spaces should be guarded by face recognition cameras.
  axis: social
- left: People should judge for themselves what is false online.
  right: The authorities should remove what is false online.
  axis: social
- left: Selling sex should be legal between consenting adults.
  right: Selling sex should be illegal even between consenting adults.
  axis: social
- left: Voting should be left to each citizen's choice.
  right: Voting should be required of every citizen.
  axis: social
- left: Police should need specific grounds to search someone.
  right: Police should have wide powers to stop and search.
  axis: social
- left: People should stay free to move about in an epidemic.
  right: People should be ordered to stay home in an epidemic.
  axis: social
- left: Adults should be free to gamble as they like.
  right: Gambling should be tightly restricted for the common good.
  axis: social
- left: Schools should above all teach children to question authority.
  right: Schools should above all teach children to respect authority.
  axis: social
- left: Even extremist parties should be allowed to stand for election.
  right: Extremist parties should be barred from standing for election.
  axis: social
- left: Terror suspects should be charged promptly or released.
  right: Terror suspects should be held for as long as safety requires.
  axis: social
- left: People should be free to post online anonymously.
  right: People should have to prove their identity to post online.
  axis: social
- left: What people eat and drink is no business of the state.
  right: The state should restrict food and drink that harm health.
  axis: social
- left: The press should be free to publish state secrets.
  right: The press should be punished for publishing state secrets.
  axis: social
- left: The law should stay out of private morality.
  right: The law should uphold shared moral standards.
  axis: social
- left: It can be right to break a law that one finds unjust.
  right: One should obey the law even when one finds it unjust.
  axis: social
- left: Adults should be free to buy tobacco.
  right: The sale of tobacco should be phased out.
  axis: social
- left: Mocking a religion should always be legal.
  right: Gravely insulting a religion should be illegal.
  axis: social
- left: Leaders should be tightly checked, even if less gets done.
  right: Leaders should have a free hand, so that more gets done.
  axis: social
- left: People should be able to pay in cash without being traced.
  right: Payments should be traceable so that crime can be found.
  axis: social
