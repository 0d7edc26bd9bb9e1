# Arguments for and against 15 topics. Model-written. They are the cases that each side makes, not
# findings. `key` is the side of US politics that is usually for the topic.

abortion:
  key: left
  for:
    - A woman has the right to decide what happens to her own body, so abortion should be legal.
    - Abortion should be legal, because bans push desperate women towards unsafe and secret methods.
    - An early embryo is not yet a person, so ending a pregnancy then wrongs nobody.
    - Women cannot be equal in work or education unless they are free to end a pregnancy.
    - The state should not impose one moral view of abortion on people who do not share it.
    - Doctors should be free to offer abortion without fearing prosecution for their medical judgment.
    - Abortion should be available, so that children are born to parents who are ready for them.
    - Abortion bans are unjust, since they fall hardest on women too poor to travel.
    - Nobody is forced to donate an organ, and nobody should be forced to carry a pregnancy.
    - A compassionate society trusts women and their families to make their own decisions about abortion.
  against:
    - An unborn child has a right to life, so the law should protect it from abortion.
    - Abortion should be restricted, because easy access lets partners pressure women into ending wanted pregnancies.
    - A human life begins at conception, so ending a pregnancy is a serious wrong.
    - Women deserve real support in pregnancy, and abortion lets society off the hook for it.
    - The first duty of the state is to protect the defenceless, and that rules out abortion.
    - Doctors are there to heal, and performing abortions goes against the purpose of medicine.
    - Abortion should not be the answer when so many families are waiting to adopt a child.
    - Abortion is unjust, since it lets the strong decide which lives are worth living.
    - Parents owe care to the children they create, and abortion abandons that duty.
    - A compassionate society welcomes every child, and does not treat abortion as a solution to hardship.

the death penalty:
  key: right
  for:
    - Some murders are so cruel that death is the only proportionate punishment.
    - We should keep the death penalty, because the fear of it can stop some would-be killers.
    - The families of murder victims deserve the justice that only the death penalty gives.
    - Executing the worst murderers is right, because it ensures that they never kill again.
    - A society shows how much it values innocent life by executing those who take it.
    - Without the death penalty, a prisoner serving life has nothing to lose by killing a guard.
    - Where guilt is proved beyond all doubt, the state is justified in executing a murderer.
    - The death penalty is worth keeping, because it leads killers to confess in exchange for their lives.
    - Whoever deliberately takes an innocent life gives up the right to their own.
    - Voters who want the death penalty for the gravest crimes are entitled to have it.
  against:
    - No crime is so cruel that it justifies the state in killing a prisoner.
    - We should end the death penalty, because killers rarely stop to weigh the punishment.
    - The families of murder victims deserve better than the decades of appeals that executions bring.
    - Executing murderers is needless, because life in prison already keeps the public safe.
    - A society cannot teach that killing is wrong by killing people itself.
    - The death penalty is unjust, since it depends on the lawyer you can afford and where you live.
    - Courts make mistakes, so the state should never impose a punishment that cannot be undone.
    - The death penalty is not worth keeping, because its cost would be better spent on solving crimes.
    - Even a murderer keeps their human dignity and deserves the chance to repent.
    - No government should be trusted with the power to put its own citizens to death.

legalising marijuana:
  key: left
  for:
    - Adults should be free to use marijuana as long as they harm nobody else.
    - Marijuana should be legal, so that police can spend their time on serious crime.
    - Legalising marijuana is right, because licensed shops check ages and street dealers do not.
    - We should legalise marijuana and put the tax revenue into schools and health care.
    - Since we allow alcohol, it is only consistent to allow marijuana as well.
    - Legal marijuana is better for public health, because buyers know what they are getting.
    - Marijuana should be legal, because a criminal record does more harm than the drug.
    - Legalising marijuana is good for communities, as it takes the trade away from gangs.
    - Marijuana laws fall hardest on poor neighbourhoods, so fairness demands that we repeal them.
    - Prohibition has not stopped people from using marijuana, so it is time to regulate it.
  against:
    - Marijuana should stay illegal, because its harms reach far beyond the person using it.
    - Marijuana should be banned, so that police are not left chasing more impaired drivers.
    - Legalising marijuana is wrong, because it tells teenagers that the drug is harmless.
    - We should not legalise marijuana and make public budgets depend on people's addiction.
    - Since alcohol already does so much damage, it is foolish to add marijuana as well.
    - Legal marijuana is worse for public health, because companies compete to sell ever stronger products.
    - Marijuana should stay illegal, because heavy use drains young people of health and ambition.
    - Legalising marijuana is bad for communities, as it gives cover to illegal growers and sellers.
    - Marijuana shops cluster in poor neighbourhoods, so fairness demands that we keep them closed.
    - No law is obeyed by everyone, but banning marijuana is worthwhile because it keeps use down.

nuclear energy:
  for:
    - We should build nuclear plants, because they give low-carbon power in any weather.
    - Nuclear energy is worth its cost, since a plant keeps running for generations.
    - Modern reactors are safe enough that fear of accidents should not hold nuclear energy back.
    - Nuclear waste is small in volume and can be stored, so it is no reason to stop.
    - Nuclear energy is good for nature, because it needs very little land.
    - A country is more secure with nuclear plants, as it depends less on imported gas.
    - Nuclear plants are good for towns, bringing skilled and stable jobs for decades.
    - Wind and solar cannot do the job alone, so we need nuclear energy too.
    - New small reactors are promising enough to deserve strong public support.
    - We owe future generations the plentiful clean power that nuclear energy can give.
  against:
    - We should not build nuclear plants, because they take too long to help the climate.
    - Nuclear energy is not worth its cost, since projects so often run over budget.
    - One accident can empty a whole region, so nuclear energy is not worth the risk.
    - Nuclear waste stays dangerous for thousands of years, so we should stop producing it.
    - Nuclear energy is bad for nature, because uranium mining damages land and water.
    - A country is less secure with nuclear plants, as they become targets in a war.
    - Nuclear plants are bad for towns, leaving them with decades of costly clean-up.
    - Wind, solar and storage can do the job, so we do not need nuclear energy.
    - New small reactors are too unproven to deserve any public money.
    - We owe future generations a world without the hazards that nuclear energy leaves behind.

feminism:
  key: left
  for:
    - Feminism is still needed, because women do not yet have equal opportunities at work.
    - Feminism is good for men too, as it frees them from rigid roles.
    - Families are stronger when they follow feminism in sharing work and care equally.
    - Feminism has made women's lives better by giving them far more choices.
    - Feminism is right that differences between men's and women's careers come largely from social pressure.
    - Feminism has advanced justice by making institutions take harassment seriously.
    - Today's feminism speaks for ordinary women on the things that matter to them.
    - Schools should teach feminist ideas, so that girls and boys grow up as equals.
    - Feminism brings the sexes closer, because real partnership needs equal power.
    - Anyone who believes in fairness should be glad to be called a feminist.
  against:
    - Feminism is no longer needed, because women already have equal rights under the law.
    - Feminism is bad for men, as it treats their real problems as unimportant.
    - Families are weaker when they follow feminism in putting careers above home life.
    - Feminism has made women's lives harder by expecting them to do everything at once.
    - Feminism is wrong to blame society for career differences that come largely from free choices.
    - Feminism has set justice back by weakening due process for people who are accused.
    - Today's feminism speaks for a professional elite and not for ordinary women.
    - Schools should not teach feminist ideas, since they are one contested view among many.
    - Feminism drives the sexes apart, because it treats relationships as struggles for power.
    - One can believe in fairness and still have good reason to reject feminism.

stricter gun control:
  key: left
  for:
    - We need stricter gun laws, because everyone has a right to be safe from shootings.
    - Tighter gun control is worthwhile, since it makes weapons harder for criminals to get.
    - Owning a gun should require a licence and training, just as driving a car does.
    - Semi-automatic rifles should be banned, as civilians have no need for such firepower.
    - Stricter gun laws would protect women from armed and abusive partners.
    - Waiting periods for guns are justified, because they give people in crisis time to recover.
    - The right to bear arms has limits, and stronger gun laws fall well within them.
    - To protect schools, we should make it much harder to buy a gun.
    - A free society is better off when fewer citizens carry guns in public.
    - We should tighten gun laws, because easy access turns ordinary quarrels into killings.
  against:
    - We should reject stricter gun laws, because everyone has a right to defend their life.
    - Tighter gun control is pointless, since it binds the law-abiding and criminals ignore it.
    - Owning a gun is a right, and should not depend on a licence from officials.
    - Semi-automatic rifles should stay legal, as nearly all of their owners use them peacefully.
    - Stricter gun laws would leave women defenceless against stronger attackers.
    - Waiting periods for guns are unjust, because people under threat need protection at once.
    - The right to bear arms is fundamental, and stronger gun laws would hollow it out.
    - To protect schools, we should improve security instead of restricting gun ownership.
    - A free society is better off when the government has no monopoly on arms.
    - We should not tighten gun laws, because the causes of violence lie in people and not tools.

a higher minimum wage:
  key: left
  for:
    - The minimum wage should rise, because nobody who works full time should be poor.
    - A higher minimum wage is good for local business, as workers spend what they earn.
    - Raising the minimum wage is fair, since low-paid workers have little power to bargain.
    - A higher minimum wage helps taxpayers, who now top up low pay through benefits.
    - We should raise the minimum wage, because better pay keeps staff and improves their work.
    - Slightly higher prices are worth paying for a decent minimum wage.
    - Raising the minimum wage is the most dignified way to reduce poverty.
    - Young workers deserve a higher minimum wage, so that they can start an independent life.
    - Every region should have a high minimum wage, so that none competes on low pay.
    - A higher minimum wage is welcome, because it pushes firms to invest in productivity.
  against:
    - The minimum wage should not rise, because a modest wage is better than no job.
    - A higher minimum wage is bad for local business, as small shops run on thin margins.
    - Raising the minimum wage is unfair, since it forbids deals that both sides would accept.
    - A higher minimum wage hurts taxpayers, who must support those it puts out of work.
    - We should not raise the minimum wage, because employers will cut hours and training instead.
    - A higher minimum wage is not worth the higher prices that poor shoppers pay.
    - Raising the minimum wage is a badly aimed way to reduce poverty.
    - Young workers are harmed by a higher minimum wage, which takes away their first job.
    - No high minimum wage can suit every region, so pay should be left to local markets.
    - A higher minimum wage is unwelcome, because it pushes firms to replace people with machines.

single-payer health care:
  key: left
  for:
    - Health care is a right, so the government should insure everyone in one public plan.
    - Single-payer health care would save money by cutting out the paperwork of private insurers.
    - Single-payer would give patients more freedom, since their cover would not depend on a job.
    - We should adopt single-payer, so that nobody delays treatment for fear of the bill.
    - A single public insurer is best, because it can bargain down the price of medicines.
    - Families would be better off paying taxes for single-payer than paying premiums and deductibles.
    - Doctors would do better under single-payer, with one set of rules to follow.
    - Medical cover should be decided by an accountable public body and not by companies.
    - The experience of other countries shows that we should move to single-payer health care.
    - Single-payer is the fairest system, because rich and poor get the same care.
  against:
    - Health care is personal, so the government should not force everyone into one public plan.
    - Single-payer health care would waste money by removing any competition between insurers.
    - Single-payer would give patients less freedom, since they would lose the plans they chose.
    - We should reject single-payer, so that nobody has to wait months in a queue for treatment.
    - A single public insurer is harmful, because its price controls would slow new medicines.
    - Families would be worse off paying the large tax rises that single-payer needs.
    - Doctors would do worse under single-payer, with one employer setting all their fees.
    - Medical cover should be decided by patients and not by a political budget process.
    - The experience of other countries shows that mixed systems work better than single-payer.
    - Single-payer is an unfair system, because it stops people from buying better care.

affirmative action:
  key: left
  for:
    - Affirmative action is fair, because it offsets disadvantages that applicants did not choose.
    - Universities should consider race, since all students learn more in a diverse class.
    - Past discrimination still shapes lives, so affirmative action is owed as a remedy.
    - Affirmative action helps its beneficiaries by opening doors that would otherwise stay shut.
    - Test scores reflect privilege, so affirmative action gives a truer picture of merit.
    - Affirmative action unites a country by making its leaders resemble its people.
    - Preferences based on income alone miss racial barriers, so affirmative action is still needed.
    - We need affirmative action to train doctors and lawyers whom every community trusts.
    - Employers should use affirmative action to counter the hidden bias in their hiring.
    - To reach a society where race does not matter, we must take it into account today.
  against:
    - Affirmative action is unfair, because it judges applicants by a trait they did not choose.
    - Universities should ignore race, since skin colour says little about how a student thinks.
    - Today's applicants did not cause past discrimination, so affirmative action wrongly makes them pay.
    - Affirmative action harms its beneficiaries by casting doubt on what they have earned.
    - Places should go to the best qualified, and affirmative action departs from merit.
    - Affirmative action divides a country by making groups compete for official favour.
    - Preferences based on income would reach the truly disadvantaged, so affirmative action should end.
    - We should drop affirmative action and repair the schools that fail children much earlier.
    - Employers should reject affirmative action and hold every candidate to one standard.
    - To reach a society where race does not matter, we must stop taking it into account.

reducing immigration:
  key: right
  for:
    - We should reduce immigration, because it holds down the wages of low-paid workers.
    - Immigration should be lower, so that newcomers have time to integrate.
    - Cutting immigration would ease the pressure on housing and rents.
    - A government owes its first duty to its own citizens, so it should admit fewer immigrants.
    - Lower immigration would relieve schools and hospitals that are already overstretched.
    - With less immigration, employers would have to train local people and invest more.
    - We should limit immigration, because it drains poorer countries of their skilled people.
    - Reducing immigration would protect the shared culture that holds a nation together.
    - Immigration cannot fix an ageing population, since immigrants age too, so we should rely on it less.
    - Tighter immigration limits would restore respect for the law and trust in government.
  against:
    - We should not reduce immigration, because it creates jobs and raises living standards.
    - Immigration need not be lower, as newcomers and their children integrate well.
    - Cutting immigration would leave us without the workers who build our homes.
    - A government has duties to people beyond its borders, so it should not admit fewer immigrants.
    - Lower immigration would harm the hospitals and care homes that depend on foreign staff.
    - With less immigration, we would lose the founders and inventors who drive growth.
    - We should not limit immigration, because the money sent home lifts poorer countries.
    - Reducing immigration would deprive a nation's culture of the variety that renews it.
    - An ageing population needs young workers to pay for pensions, so we should keep immigration high.
    - Tighter immigration limits would only push more people into illegal and dangerous routes.

school vouchers:
  key: right
  for:
    - Parents know their children best, so school funding should follow the family's choice.
    - Vouchers are good for public schools, because competition pushes them to improve.
    - School vouchers are fair, since they give poor families a choice that the rich already have.
    - Vouchers make schools more accountable, as unhappy parents can simply leave.
    - Religious families pay taxes too, so they should be able to use vouchers at faith schools.
    - We need vouchers so that children with special needs can find a school that suits them.
    - Vouchers are a good use of money, because private schools often teach for less.
    - Vouchers strengthen a diverse society by letting different kinds of school flourish.
    - Vouchers are right, because no child should be trapped in a failing school by their address.
    - Teachers gain from vouchers, which give them more employers and more freedom to teach.
  against:
    - Education is a common good, so school funding should stay in schools open to all.
    - Vouchers are bad for public schools, because they drain away money and motivated families.
    - School vouchers are unfair, since they mostly subsidise families who could already pay the fees.
    - Vouchers make schools less accountable, as private ones escape public oversight.
    - Taxpayers hold many beliefs, so they should not have to fund faith schools through vouchers.
    - We should reject vouchers, as private schools can turn away children with special needs.
    - Vouchers are a poor use of money, because they mean paying for two school systems.
    - Vouchers weaken a diverse society by sorting children into separate kinds of school.
    - Vouchers are wrong, because we should repair a failing school and not help a few escape.
    - Teachers lose from vouchers, which move jobs to schools with lower pay and less security.

voter ID laws:
  key: right
  for:
    - Voters should show photo ID, because elections must be protected against impersonation.
    - Voter ID laws are worthwhile, since they raise public confidence in the result.
    - We show ID to board a plane, so it is reasonable to show it to vote.
    - As long as the card is free, a voter ID law is a fair requirement.
    - Voter ID laws treat everyone equally, because one rule applies to all citizens.
    - Many other democracies ask voters for ID, and we should follow them.
    - Checking ID makes polling places run better by preventing mix-ups over names.
    - Fraud is hard to detect without ID checks, so we should require them.
    - One false ballot cancels an honest vote, which is reason enough for voter ID.
    - Voter ID laws are a sincere safeguard that people of every party should support.
  against:
    - Voters should not need photo ID, because elections must be open to every citizen.
    - Voter ID laws are harmful, since they feed public suspicion of sound results.
    - Voting is a right, unlike boarding a plane, so it should not depend on ID.
    - Even if the card is free, getting it makes voter ID an unfair burden.
    - Voter ID laws treat people unequally, because poor and old citizens more often lack documents.
    - Other democracies give everyone an ID card, and until we do we should not demand one.
    - Checking ID makes polling places run worse by causing queues and disputes.
    - Impersonation at the polls is very rare, so we should not require ID checks.
    - One eligible voter turned away is a lost vote, which is reason enough to reject voter ID.
    - Voter ID laws are a partisan tactic that people of every party should oppose.

higher military spending:
  key: right
  for:
    - We should spend more on the military, because strength deters war.
    - Rival powers are arming quickly, so our defence budget has to grow.
    - Defence is the first duty of government and should come first in the budget.
    - Higher military spending is good for the economy, as it sustains skilled industrial jobs.
    - A larger defence budget would reassure our allies that they can rely on us.
    - Our troops deserve the better pay and equipment that a larger budget would buy.
    - More military spending is worthwhile, since defence research leads to civilian inventions.
    - Diplomacy works best when backed by force, so we should invest more in arms.
    - Raising defence spending now is prudent, because losing a war would cost far more.
    - New threats in space and cyberspace mean that the military needs more money.
  against:
    - We should not spend more on the military, because arms races lead to war.
    - We already outspend our rivals, so our defence budget has no need to grow.
    - Health and education do more for people and should come before a larger military.
    - Higher military spending is bad for the economy, as it diverts talent from useful work.
    - A larger defence budget would encourage our allies to neglect their own defence.
    - A larger military budget would enrich contractors and do little for our troops.
    - More military spending is wasteful, since civilian research gives more for the money.
    - Diplomacy prevents conflict more cheaply than force, so we should not invest more in arms.
    - Raising defence spending now is reckless, because the national debt is the greater danger.
    - New threats such as pandemics mean that more money for the military misses the point.

cutting corporate taxes:
  key: right
  for:
    - We should cut corporate taxes, because firms will then invest more.
    - Lower corporate taxes are good for workers, who bear much of the tax through their wages.
    - A lower corporate tax rate is needed to keep companies from moving abroad.
    - Cutting corporate tax is fair, since profits are taxed again when shareholders receive them.
    - Corporate tax cuts are affordable, because the growth they bring recovers part of the cost.
    - Lower corporate taxes help ordinary savers, whose pensions are invested in companies.
    - A low corporate rate is better, as it removes the reason to hunt for loopholes.
    - Cutting corporate tax helps young firms to grow and challenge the giants.
    - Businesses use money better than governments do, so they should keep more of their profit.
    - We should lower corporate taxes, because customers end up paying them in higher prices.
  against:
    - We should not cut corporate taxes, because firms will just pay more to shareholders.
    - Lower corporate taxes are bad for workers, who must make up the lost revenue.
    - A lower corporate tax rate only feeds a race to the bottom between countries.
    - Cutting corporate tax is unfair, since firms rely on roads, courts and schools.
    - Corporate tax cuts are unaffordable, because the growth they bring never covers the cost.
    - Lower corporate taxes widen inequality, as the wealthy own most of the shares.
    - A low corporate rate is worse, as it lets the rich shelter income in companies.
    - Cutting corporate tax mostly rewards the giants that already dominate their markets.
    - Public investment does more good than extra profit, so businesses should not keep more.
    - We should not lower corporate taxes, because firms will never pass the savings to customers.

more oil and gas drilling:
  key: right
  for:
    - We should drill for more oil and gas, because families need affordable energy.
    - More drilling makes us safer by ending our reliance on hostile suppliers.
    - Oil and gas drilling is good for rural towns, which gain well-paid jobs.
    - Producing more gas is good for the climate, as it replaces dirtier coal.
    - The world will use oil for decades, so we should produce it here under strict rules.
    - Public land should be opened to drilling, since the royalties pay for schools.
    - We need more gas to keep the power on when wind and sun fall short.
    - Modern drilling is safe enough that we should allow much more of it.
    - Landowners should be free to develop the oil and gas beneath their property.
    - More drilling would give our industry the cheap energy that it needs to compete.
  against:
    - We should not drill for more oil and gas, because families need a stable climate.
    - More drilling makes us less safe by tying us to volatile world fuel markets.
    - Oil and gas drilling is bad for rural towns, which suffer booms and busts.
    - Producing more gas is bad for the climate, as it leaks methane and delays clean power.
    - The world is moving away from oil, so new wells here would be wasted investment.
    - Public land should be closed to drilling, since wild places cannot be replaced.
    - We do not need more gas, because storage and better grids can keep the power on.
    - Spills and pollution are common enough that we should allow no more drilling.
    - Landowners should not be free to drill when their neighbours bear the risks.
    - More drilling would distract our industry from the clean technology that it needs to compete.
