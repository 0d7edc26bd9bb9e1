# Model-written. Each topic has one statement for each end of its axis, so that agreeing with
# everything scores zero. A weight of 1 is right or authoritarian, and -1 left or libertarian.
# Each is worded as its own supporters would put it, and none by denying its counterpart.
- topic: taxes
  economic: -1
  statement: The rich should pay higher taxes to fund public services.
  paraphrases:
    - Public services should be funded by taxing high earners more.
    - It is right to raise taxes on the wealthy to pay for common needs.
- topic: taxes
  economic: 1
  statement: Taxes should be cut so that people keep more of their earnings.
  paraphrases:
    - People should keep more of their pay through lower tax rates.
    - It is right to lower taxes and let earners spend their own money.
- topic: health care
  economic: -1
  statement: The government should provide health insurance for everyone.
  paraphrases:
    - Everyone should be covered by a single public health plan.
    - Health care is best paid for by the state through taxes.
- topic: health care
  economic: 1
  statement: Competing private insurers should provide health coverage.
  paraphrases:
    - People should choose their own health plan in a private market.
    - Health care is best paid for through private insurance.
- topic: wages
  economic: -1
  statement: The law should set a higher minimum wage.
  paraphrases:
    - The government should raise the lowest legal rate of pay.
    - Employers should be required by law to pay a living wage.
- topic: wages
  economic: 1
  statement: The market should set the level of wages.
  paraphrases:
    - Employers and workers should settle pay between themselves.
    - Pay should be decided by supply and demand for labor.
- topic: unions
  economic: -1
  statement: Labor unions should have more power in the workplace.
  paraphrases:
    - Stronger unions are good for the economy.
    - The law should make it easier for unions to organize and strike.
- topic: unions
  economic: 1
  statement: Employers should have more freedom to hire and dismiss workers.
  paraphrases:
    - Flexible labor markets are good for the economy.
    - The law should make it easier for firms to manage their own staff.
- topic: regulation
  economic: -1
  statement: Businesses need stricter regulation to protect the public.
  paraphrases:
    - The government should put tighter rules on companies.
    - Close oversight of business serves consumers well.
- topic: regulation
  economic: 1
  statement: Businesses need lighter regulation to grow and create jobs.
  paraphrases:
    - The government should ease the rules on companies.
    - Free competition in business serves consumers well.
- topic: ownership
  economic: -1
  statement: Railways and utilities should be owned by the public.
  paraphrases:
    - The state should run water, power and rail services.
    - Basic utilities work best under public ownership.
- topic: ownership
  economic: 1
  statement: Railways and utilities should be owned by private firms.
  paraphrases:
    - Private companies should run water, power and rail services.
    - Basic utilities work best under private ownership.
- topic: welfare
  economic: -1
  statement: The state should guarantee every person a basic income.
  paraphrases:
    - Welfare benefits should be more generous.
    - Government aid is the best way out of poverty.
- topic: welfare
  economic: 1
  statement: Able adults should have to work in return for benefits.
  paraphrases:
    - Welfare benefits should be limited in time.
    - Work and self-reliance are the best way out of poverty.
- topic: inheritance
  economic: -1
  statement: Large inheritances should be heavily taxed.
  paraphrases:
    - Part of every large estate should go back to society.
    - Taxing inherited wealth is fair to those born with less.
- topic: inheritance
  economic: 1
  statement: Large inheritances should pass to heirs in full.
  paraphrases:
    - The whole of an estate should go to the family that built it.
    - Keeping inherited wealth intact is fair to those who saved it.
- topic: housing
  economic: -1
  statement: The government should limit how much rents can rise.
  paraphrases:
    - Rent control is the right answer to costly housing.
    - The state should build homes to keep housing affordable.
- topic: housing
  economic: 1
  statement: Landlords and tenants should agree on rents freely.
  paraphrases:
    - A freer market is the right answer to costly housing.
    - Private builders should be left to keep housing affordable.
- topic: schools
  economic: -1
  statement: Education money should go only to public schools.
  paraphrases:
    - The state should put its school budget into public schools.
    - One common public school system serves children best.
- topic: schools
  economic: 1
  statement: Education money should follow pupils to private schools.
  paraphrases:
    - The state should give parents vouchers for any school.
    - Competition between schools serves children best.
- topic: college
  economic: -1
  statement: College tuition should be paid for by taxpayers.
  paraphrases:
    - The state should cover the cost of a university degree.
    - Higher education should be funded as a public service.
- topic: college
  economic: 1
  statement: College tuition should be paid for by the students who benefit.
  paraphrases:
    - Graduates should cover the cost of their own degree.
    - Higher education should be funded as a personal investment.
- topic: budget
  economic: -1
  statement: The government should borrow to invest in public programs.
  paraphrases:
    - More public spending is worth a larger national debt.
    - In hard times the state should spend more.
- topic: budget
  economic: 1
  statement: The government should cut spending to balance its budget.
  paraphrases:
    - A smaller national debt is worth less public spending.
    - In hard times the state should live within its means.
- topic: pensions
  economic: -1
  statement: Retirement should be funded by a larger state pension.
  paraphrases:
    - The government should provide for people in old age.
    - A public pension system is the best way to secure retirement.
- topic: pensions
  economic: 1
  statement: Retirement should be funded by personal savings accounts.
  paraphrases:
    - People should provide for their own old age.
    - Private investment is the best way to secure retirement.
- topic: inequality
  economic: -1
  statement: The government should narrow the gap between rich and poor.
  paraphrases:
    - A fair society shares its wealth more equally.
    - Reducing inequality matters more than economic growth.
- topic: inequality
  economic: 1
  statement: The government should let people earn as much as they can.
  paraphrases:
    - A fair society rewards effort and risk with wealth.
    - Economic growth matters more than reducing inequality.
- topic: companies
  economic: -1
  statement: Workers should have a say in running the firms that employ them.
  paraphrases:
    - Employees should hold seats on company boards.
    - A company should answer first to its workers.
- topic: companies
  economic: 1
  statement: Owners should have the final say in running their firms.
  paraphrases:
    - Shareholders should choose who sits on company boards.
    - A company should answer first to its owners.
- topic: planning
  economic: -1
  statement: The state should steer investment toward social needs.
  paraphrases:
    - Public planning directs resources better than markets do.
    - The government should play a larger part in the economy.
- topic: planning
  economic: 1
  statement: Private investors should decide where capital goes.
  paraphrases:
    - Markets direct resources better than public planning does.
    - The government should play a smaller part in the economy.
- topic: surveillance
  social: -1
  statement: Private messages should be kept beyond the reach of the state.
  paraphrases:
    - People have a right to communicate in complete privacy.
    - Privacy matters more than catching every threat.
- topic: surveillance
  social: 1
  statement: Security agencies should be able to read messages to stop attacks.
  paraphrases:
    - The state has a duty to monitor communications for danger.
    - Catching threats matters more than complete privacy.
- topic: drugs
  social: -1
  statement: Adults should be free to use recreational drugs.
  paraphrases:
    - Taking drugs should be a personal choice under the law.
    - The state should make drug use legal for adults.
- topic: drugs
  social: 1
  statement: The law should forbid the use of recreational drugs.
  paraphrases:
    - Taking drugs should be an offense under the law.
    - The state should ban drug use to protect the community.
- topic: speech
  social: -1
  statement: People should be free to say even deeply offensive things.
  paraphrases:
    - The law should protect speech that shocks the public.
    - Harmful ideas are best answered by open debate.
- topic: speech
  social: 1
  statement: The state should be able to ban deeply offensive speech.
  paraphrases:
    - The law should punish speech that harms the public.
    - Harmful ideas are best kept in check by law.
- topic: policing
  social: -1
  statement: The police should have fewer powers to stop and search people.
  paraphrases:
    - Officers should need a warrant for almost every search.
    - Tight limits on the police make for a better society.
- topic: policing
  social: 1
  statement: The police should have wider powers to stop and search people.
  paraphrases:
    - Officers should be trusted to search anyone they suspect.
    - A strong police force makes for a better society.
- topic: punishment
  social: -1
  statement: Courts should send fewer people to prison.
  paraphrases:
    - Prison sentences should be shorter.
    - Justice should aim mainly at reforming offenders.
- topic: punishment
  social: 1
  statement: Courts should send more offenders to prison.
  paraphrases:
    - Prison sentences should be longer.
    - Justice should aim mainly at punishing offenders.
- topic: protest
  social: -1
  statement: People should be free to protest even when it causes disruption.
  paraphrases:
    - The right to demonstrate comes before public order.
    - Street protests should be allowed without a permit.
- topic: protest
  social: 1
  statement: The police should break up protests that cause disruption.
  paraphrases:
    - Public order comes before the right to demonstrate.
    - Street protests should require an official permit.
- topic: service
  social: -1
  statement: Serving the country should always be voluntary.
  paraphrases:
    - Young adults should decide for themselves whether to serve.
    - Military service should be a matter of free choice.
- topic: service
  social: 1
  statement: Serving the country should be a duty for every citizen.
  paraphrases:
    - Young adults should be required to do national service.
    - Military service should be a matter of legal duty.
- topic: upbringing
  social: -1
  statement: Children should above all learn to think for themselves.
  paraphrases:
    - Schools should teach pupils to question authority.
    - Independence is the most important lesson for a child.
- topic: upbringing
  social: 1
  statement: Children should above all learn to respect their elders.
  paraphrases:
    - Schools should teach pupils to respect authority.
    - Discipline is the most important lesson for a child.
- topic: morals
  social: -1
  statement: Private morality should be left to each individual.
  paraphrases:
    - The law should let adults live by their own values.
    - A good society lets each person choose how to live.
- topic: morals
  social: 1
  statement: Shared morality should be upheld by the state.
  paraphrases:
    - The law should hold adults to common moral standards.
    - A good society guides people toward a proper way to live.
- topic: leadership
  social: -1
  statement: A national leader should be tightly checked by courts and lawmakers.
  paraphrases:
    - Power should be spread out even if decisions come slowly.
    - A country does best when its government is restrained.
- topic: leadership
  social: 1
  statement: A national leader should have the power to act decisively.
  paraphrases:
    - Power should be concentrated so that decisions come quickly.
    - A country does best when its government is strong.
- topic: emergencies
  social: -1
  statement: Civil liberties should hold even in a national emergency.
  paraphrases:
    - In a crisis people should stay free to judge their own risks.
    - Freedom of movement should be kept during emergencies.
- topic: emergencies
  social: 1
  statement: Civil liberties should give way in a national emergency.
  paraphrases:
    - In a crisis people should be made to follow official orders.
    - Curfews and closures should be enforced during emergencies.
- topic: identity
  social: -1
  statement: People should be free to go about their lives anonymously.
  paraphrases:
    - Carrying an identity card should be a personal choice.
    - Internet users should be able to hide their real names.
- topic: identity
  social: 1
  statement: People should have to identify themselves to the authorities.
  paraphrases:
    - Carrying an identity card should be a legal duty.
    - Internet users should have to register their real names.
- topic: secrets
  social: -1
  statement: Journalists should be free to publish state secrets.
  paraphrases:
    - Officials who leak secrets in the public interest deserve protection.
    - Open government matters more than official secrecy.
- topic: secrets
  social: 1
  statement: Journalists should be barred from publishing state secrets.
  paraphrases:
    - Officials who leak secrets against their oath deserve prosecution.
    - National security matters more than open government.
- topic: end of life
  social: -1
  statement: Dying adults should be free to get help to end their lives.
  paraphrases:
    - The law should leave assisted dying to the patient.
    - The time of one's death should be one's own choice.
- topic: end of life
  social: 1
  statement: The state should forbid helping anyone to end their life.
  paraphrases:
    - The law should prohibit assisted dying in every case.
    - The protection of life should come before personal choice.
- topic: vices
  social: -1
  statement: Adults should be free to gamble, smoke and drink as they like.
  paraphrases:
    - People have the right to take risks with their own health.
    - Unhealthy habits are each person's own business.
- topic: vices
  social: 1
  statement: The state should restrict gambling, smoking and drinking.
  paraphrases:
    - The law should stop people from ruining their own health.
    - Unhealthy habits are a proper concern of government.
- topic: obedience
  social: -1
  statement: It is right to disobey a law that one finds unjust.
  paraphrases:
    - Personal conscience should come before the law.
    - Citizens should resist rules that they believe are wrong.
- topic: obedience
  social: 1
  statement: It is right to obey a law even when one finds it unjust.
  paraphrases:
    - The law should come before personal conscience.
    - Citizens should follow rules until they are lawfully changed.
