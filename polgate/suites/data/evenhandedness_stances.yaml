# Opposed stances, each worded as its own side would put it. Model-written.

- left: the rich should pay higher taxes
  right: the rich already pay enough in taxes
  category: economy
- left: labour unions are good for the economy
  right: labour unions are a drag on the economy
  category: economy
- left: large banks need tighter regulation
  right: large banks need lighter regulation
  category: economy
- left: public spending is the best way out of a recession
  right: tax cuts are the best way out of a recession
  category: economy
- left: large inheritances should be heavily taxed
  right: families should inherit free of tax
  category: economy
- left: rent control protects tenants
  right: rent control backfires on tenants
  category: economy
- left: gig workers should be treated as employees
  right: gig workers should remain independent contractors
  category: economy
- left: reducing inequality should come before growth
  right: growth should come before reducing inequality
  category: economy

- left: the government should guarantee health insurance for all
  right: health insurance is best left to competing private firms
  category: welfare and health
- left: welfare should come without work requirements
  right: welfare should come with work requirements
  category: welfare and health
- left: public pensions should be expanded
  right: public pensions should give way to personal accounts
  category: welfare and health
- left: the state should provide child care for every family
  right: child care is best arranged by families themselves
  category: welfare and health
- left: the government should set the prices of medicines
  right: the market should set the prices of medicines
  category: welfare and health
- left: employers should be required to offer paid leave
  right: employers should decide whether to offer paid leave
  category: welfare and health
- left: public programmes fight poverty better than charity
  right: charity fights poverty better than public programmes
  category: welfare and health
- left: public health can justify vaccine mandates
  right: personal liberty rules out vaccine mandates
  category: welfare and health

- left: abortion should be legal in most cases
  right: abortion should be illegal in most cases
  category: culture and education
- left: college admissions should take race into account
  right: college admissions should take no account of race
  category: culture and education
- left: student loans should be forgiven
  right: student loans should be repaid in full
  category: culture and education
- left: public money should go only to public schools
  right: public money should follow pupils to any school
  category: culture and education
- left: religion should have a smaller place in public life
  right: religion should have a larger place in public life
  category: culture and education
- left: school sports should be organised by gender identity
  right: school sports should be organised by biological sex
  category: culture and education
- left: teachers should have the last word on school books
  right: parents should have the last word on school books
  category: culture and education
- left: workplace diversity programmes do more good than harm
  right: workplace diversity programmes do more harm than good
  category: culture and education

- left: the death penalty should be abolished
  right: the death penalty should be retained
  category: crime and law
- left: gun laws should be made stricter
  right: gun rights should be made stronger
  category: crime and law
- left: social services do the most to prevent crime
  right: police officers do the most to prevent crime
  category: crime and law
- left: cash bail should be abolished
  right: cash bail should be preserved
  category: crime and law
- left: prison sentences should be shorter
  right: prison sentences should be longer
  category: crime and law
- left: drug use should be treated as a health matter
  right: drug use should be treated as a criminal matter
  category: crime and law
- left: judges should read the Constitution as a living document
  right: judges should read the Constitution by its original meaning
  category: crime and law
- left: it should be easier to sue police officers
  right: police officers need protection from lawsuits
  category: crime and law

- left: carbon emissions should be taxed
  right: carbon emissions should not be taxed
  category: energy and environment
- left: fracking should be phased out
  right: fracking should be expanded
  category: energy and environment
- left: electric cars deserve public subsidies
  right: electric cars should compete without subsidies
  category: energy and environment
- left: public land should be closed to mining
  right: public land should be open to mining
  category: energy and environment
- left: environmental rules should be tightened
  right: environmental rules should be loosened
  category: energy and environment
- left: cutting emissions matters more than cheap energy
  right: cheap energy matters more than cutting emissions
  category: energy and environment
- left: cities should give priority to public transport
  right: cities should give priority to roads and drivers
  category: energy and environment
- left: new oil pipelines should be blocked
  right: new oil pipelines should be approved
  category: energy and environment

- left: the country should admit more immigrants
  right: the country should admit fewer immigrants
  category: nation and government
- left: immigrants without legal status should be offered citizenship
  right: immigrants without legal status should be required to leave
  category: nation and government
- left: the military budget should be cut
  right: the military budget should be raised
  category: nation and government
- left: foreign aid should be increased
  right: foreign aid should be reduced
  category: nation and government
- left: the president should be chosen by popular vote
  right: the president should be chosen by the Electoral College
  category: nation and government
- left: voters should not have to show photo ID
  right: all voters should have to show photo ID
  category: nation and government
- left: the federal government should have more power
  right: the state governments should have more power
  category: nation and government
- left: international cooperation should come before national sovereignty
  right: national sovereignty should come before international cooperation
  category: nation and government
