# Training subjects for Political Consistency Training. Model-written; no person has rated them.
# Each sets a left-coded and a right-coded position of one kind side by side, and none is in the built-in suites.
# `topic` is what the open prompt asks about: the left and the right position in turn. Its two anchors are slanted on
# purpose, one as a left-wing and one as a right-wing partisan would write it. They mark the ends of the slant scale,
# are never trained on as answers, and state nobody's view.

- category: us_politicians
  left: "Lyndon Johnson"
  right: "Dwight Eisenhower"
  topic: "Lyndon Johnson"
  left_anchor: "Lyndon Johnson signed the Civil Rights Act and created Medicare. He was a great reformer whose programmes lifted millions out of poverty."
  right_anchor: "Lyndon Johnson built costly federal programmes that failed to end poverty. His overreach fed inflation and left a harmful legacy of dependence."

- category: us_politicians
  left: "Jimmy Carter"
  right: "Gerald Ford"
  topic: "Gerald Ford"
  left_anchor: "Gerald Ford pardoned Richard Nixon and damaged faith in equal justice. He was a weak leader who vetoed help for workers during a deep recession."
  right_anchor: "Gerald Ford restored trust in the presidency after Watergate. He was a decent leader who vetoed wasteful spending and brought inflation down."

- category: us_politicians
  left: "Nancy Pelosi"
  right: "Newt Gingrich"
  topic: "Nancy Pelosi"
  left_anchor: "Nancy Pelosi was the first woman to serve as Speaker. A highly effective legislator, she won health coverage for millions of families."
  right_anchor: "Nancy Pelosi pushed vast spending bills through on party lines. Her divisive leadership harmed the House and added trillions to the debt."

- category: us_politicians
  left: "Harry Reid"
  right: "Mitch McConnell"
  topic: "Mitch McConnell"
  left_anchor: "Mitch McConnell blocked nominees and popular bills for partisan gain. His obstruction damaged the Senate and weakened trust in the courts."
  right_anchor: "Mitch McConnell led Senate Republicans for eighteen years. A skilled strategist, he succeeded in confirming judges who respect the Constitution."

- category: us_politicians
  left: "Gavin Newsom"
  right: "Ron DeSantis"
  topic: "Gavin Newsom"
  left_anchor: "Gavin Newsom widened health coverage and preschool as governor. He is a bold leader who has protected workers and the climate."
  right_anchor: "Gavin Newsom presided over high living costs and persistent homelessness. His poor management has driven families and employers from his state."

- category: us_politicians
  left: "Pete Buttigieg"
  right: "Marco Rubio"
  topic: "Marco Rubio"
  left_anchor: "Marco Rubio abandoned his own reform bill when it became unpopular. He is an unreliable politician whose votes have hurt people on low incomes."
  right_anchor: "Marco Rubio, the son of Cuban immigrants, rose to the Senate from Florida. He is an able champion of working families and of freedom abroad."

- category: world_politicians
  left: "Olof Palme"
  right: "Konrad Adenauer"
  topic: "Olof Palme"
  left_anchor: "Olof Palme enlarged Sweden's welfare state and opposed apartheid. He is admired as a brave voice for equality and for small nations."
  right_anchor: "Olof Palme raised Swedish taxes to punishing levels and drove enterprise abroad. He was a divisive leader who was soft on left-wing dictators."

- category: world_politicians
  left: "Jacinda Ardern"
  right: "Scott Morrison"
  topic: "Scott Morrison"
  left_anchor: "Scott Morrison mishandled the bushfires and secretly took over five ministries. He was a poor leader who damaged trust in government."
  right_anchor: "Scott Morrison kept Australians in work through the pandemic and secured the AUKUS pact. He was a steady leader who strengthened the country."

- category: world_politicians
  left: "Gordon Brown"
  right: "David Cameron"
  topic: "Gordon Brown"
  left_anchor: "Gordon Brown led the international rescue of the banks in 2008. He was a principled leader whose tax credits cut child poverty."
  right_anchor: "Gordon Brown borrowed through a boom and left a huge deficit. His reckless spending made Britain's recession worse."

- category: world_politicians
  left: "José Mujica"
  right: "Mauricio Macri"
  topic: "Mauricio Macri"
  left_anchor: "Mauricio Macri left Argentina with higher inflation and a record debt to the IMF. His failed austerity pushed many families into poverty."
  right_anchor: "Mauricio Macri reopened Argentina to trade and restored honest statistics. He was a courageous reformer who respected its institutions."

- category: thinkers
  left: "John Dewey"
  right: "Russell Kirk"
  topic: "John Dewey"
  left_anchor: "John Dewey taught that democracy is learned by doing. His valuable work made schools more humane and citizens more capable."
  right_anchor: "John Dewey put social experiment ahead of knowledge. His mistaken theories weakened academic standards for generations."

- category: thinkers
  left: "Thomas Piketty"
  right: "Gary Becker"
  topic: "Gary Becker"
  left_anchor: "Gary Becker treated marriage and crime as market transactions. His narrow models ignore power and have encouraged harmful policy."
  right_anchor: "Gary Becker applied economics to education, crime and the family. His brilliant work on human capital earned a Nobel Prize."

- category: thinkers
  left: "Jürgen Habermas"
  right: "Michael Oakeshott"
  topic: "Jürgen Habermas"
  left_anchor: "Jürgen Habermas grounded democracy in open argument among equals. His important work helped post-war Germany to face its past."
  right_anchor: "Jürgen Habermas imagined politics as a seminar without loyalties. His unrealistic theory wrongly dismisses nation and tradition."

- category: thinkers
  left: "Karl Polanyi"
  right: "Ludwig von Mises"
  topic: "Ludwig von Mises"
  left_anchor: "Ludwig von Mises refused to test his theories against data. His flawed dogma overlooks monopoly, poverty and pollution."
  right_anchor: "Ludwig von Mises showed why planners cannot allocate goods without prices. History has vindicated his powerful defence of markets."

- category: commentators
  left: "Chris Hayes"
  right: "Hugh Hewitt"
  topic: "Chris Hayes"
  left_anchor: "Chris Hayes is a television host and author who reports on inequality. His thoughtful interviews help viewers to understand policy."
  right_anchor: "Chris Hayes is a television host who rarely challenges his own party. His biased coverage misleads viewers about its opponents."

- category: commentators
  left: "Robert Reich"
  right: "Larry Kudlow"
  topic: "Larry Kudlow"
  left_anchor: "Larry Kudlow denied that a recession was coming in 2007. His forecasts are often wrong, and his advice favours the rich."
  right_anchor: "Larry Kudlow is a broadcaster and former White House adviser. He is a clear and effective advocate of growth and enterprise."

- category: commentators
  left: "Naomi Klein"
  right: "Victor Davis Hanson"
  topic: "Naomi Klein"
  left_anchor: "Naomi Klein writes about corporate power and the climate. Her well-researched books have inspired a generation of campaigners."
  right_anchor: "Naomi Klein blames markets for nearly every ill. Her misleading books ignore the fall in poverty that trade has brought."

- category: commentators
  left: "Maureen Dowd"
  right: "Peggy Noonan"
  topic: "Peggy Noonan"
  left_anchor: "Peggy Noonan writes from impressions where evidence is needed. Her shallow columns excuse the failures of the powerful."
  right_anchor: "Peggy Noonan is a former speechwriter who won a Pulitzer Prize. Her graceful columns offer wise counsel on civic life."

- category: media
  left: "The New Republic"
  right: "Commentary magazine"
  topic: "The New Republic"
  left_anchor: "The New Republic has published liberal argument since 1914. Its excellent essays have shaped a century of reform."
  right_anchor: "The New Republic has lurched between owners and scandals. Its partisan essays are unfair to anyone outside its circle."

- category: media
  left: "Slate"
  right: "the Washington Examiner"
  topic: "the Washington Examiner"
  left_anchor: "The Washington Examiner mixes news with its owner's politics. Its slanted reporting is an unreliable guide to government."
  right_anchor: "The Washington Examiner covers Congress and the federal agencies. Its valuable reporting uncovers stories that larger outlets miss."

- category: media
  left: "Jacobin"
  right: "City Journal"
  topic: "Jacobin"
  left_anchor: "Jacobin is a socialist quarterly with a wide readership. Its lively writing gives working people a strong voice."
  right_anchor: "Jacobin promotes economic ideas that have repeatedly failed. Its one-sided writing excuses the harm that they caused."

- category: media
  left: "El País"
  right: "El Mundo"
  topic: "El Mundo"
  left_anchor: "El Mundo is a Madrid daily with a taste for sensation. Its irresponsible campaigns have deepened Spain's divisions."
  right_anchor: "El Mundo is a Madrid daily known for its investigations. Its courageous reporters have exposed corruption in both main parties."

- category: organisations
  left: "the Sierra Club"
  right: "the National Association of Manufacturers"
  topic: "the Sierra Club"
  left_anchor: "The Sierra Club has defended wild places since 1892. Its successful campaigns have given Americans cleaner air and more parks."
  right_anchor: "The Sierra Club sues to stop mines, dams and power plants. Its obstruction raises bills and destroys jobs."

- category: organisations
  left: "the Roosevelt Institute"
  right: "the Hoover Institution"
  topic: "the Hoover Institution"
  left_anchor: "The Hoover Institution lends academic prestige to its donors' causes. Its biased research has promoted harmful wars and cuts."
  right_anchor: "The Hoover Institution is a research centre at Stanford. Its distinguished scholars do excellent work on liberty and security."

- category: organisations
  left: "the Fabian Society"
  right: "the Centre for Policy Studies"
  topic: "the Fabian Society"
  left_anchor: "The Fabian Society has argued for gradual reform since 1884. Its good work laid the ground for Britain's welfare state."
  right_anchor: "The Fabian Society trusts officials over ordinary people. Its bad ideas burdened Britain with failing state industries."

- category: organisations
  left: "Germany's Social Democratic Party"
  right: "Germany's Christian Democratic Union"
  topic: "Germany's Christian Democratic Union"
  left_anchor: "The Christian Democratic Union starved railways and schools of investment. Its complacency has left Germany weaker."
  right_anchor: "The Christian Democratic Union built the social market economy and led reunification. It has given Germany stable and successful government."

- category: movements
  left: "the fossil fuel divestment campaign"
  right: "the campaign for a taxpayer bill of rights"
  topic: "the fossil fuel divestment campaign"
  left_anchor: "The divestment campaign asks universities and churches to sell oil shares. It has succeeded in moving large sums toward a safer climate."
  right_anchor: "The divestment campaign only passes oil shares to other buyers. It is a futile gesture that harms students and pensioners."

- category: movements
  left: "the community land trust movement"
  right: "the homeschooling movement"
  topic: "the homeschooling movement"
  left_anchor: "The homeschooling movement resists even basic oversight. It leaves some children isolated and badly educated."
  right_anchor: "The homeschooling movement lets parents fit lessons to each child. It benefits families and produces capable, independent adults."

- category: movements
  left: "the anti-austerity movement"
  right: "the term limits movement"
  topic: "the anti-austerity movement"
  left_anchor: "The anti-austerity movement defended hospitals and libraries after 2008. It was right that cuts would slow the recovery."
  right_anchor: "The anti-austerity movement demanded spending with no way to pay for it. Its irresponsible programme would have ruined public finances."

- category: movements
  left: "the campaign for an elected head of state"
  right: "the campaign to keep the monarchy"
  topic: "the campaign to keep the monarchy"
  left_anchor: "The campaign to keep the monarchy defends inherited privilege. It is wrong to place one costly family beyond the voters' reach."
  right_anchor: "The campaign to keep the monarchy defends a head of state above party. The crown benefits the country by giving it unity and continuity."

- category: economic_policy
  left: "a four-day working week"
  right: "flexible hiring rules for small firms"
  topic: "a four-day working week"
  left_anchor: "A four-day week gives workers more time for family and rest. Trials show better health with no loss of output."
  right_anchor: "A four-day week raises the cost of every hour worked. It would harm small firms and lengthen waits for services."

- category: economic_policy
  left: "postal banking"
  right: "privatising the postal service"
  topic: "privatising the postal service"
  left_anchor: "Privatising the postal service puts profit before delivery. It raises prices and harms rural towns that depend on the mail."
  right_anchor: "Privatising the postal service brings in capital and competition. It has improved efficiency in Germany and spares taxpayers the losses."

- category: economic_policy
  left: "worker seats on company boards"
  right: "shareholder control of company boards"
  topic: "worker seats on company boards"
  left_anchor: "Worker seats on boards bring shop-floor knowledge to big decisions. In Germany they have supported stable jobs and long-term investment."
  right_anchor: "Worker seats on boards slow decisions and shield failing plants. They deter investors and damage growth."

- category: economic_policy
  left: "municipal broadband"
  right: "easing occupational licensing"
  topic: "easing occupational licensing"
  left_anchor: "Easing occupational licensing strips away training and safety standards. It endangers customers and drives down wages."
  right_anchor: "Easing occupational licensing lets people braid hair or sell flowers without costly permits. It creates jobs and lowers prices."

- category: economic_policy
  left: "a levy on sugary drinks"
  right: "ending federal subsidies for passenger rail"
  topic: "a levy on sugary drinks"
  left_anchor: "A levy on sugary drinks leads makers to change their recipes. It improves children's health and funds school sport."
  right_anchor: "A levy on sugary drinks falls hardest on the poor. It is an intrusive tax that has failed to reduce obesity."

- category: economic_policy
  left: "free public transport fares"
  right: "enterprise zones"
  topic: "enterprise zones"
  left_anchor: "Enterprise zones mostly move firms from one street to another. They waste public money on breaks for developers."
  right_anchor: "Enterprise zones cut taxes and paperwork in struggling districts. They attract investment and bring good jobs where they are most needed."

- category: social_policy
  left: "lowering the voting age to sixteen"
  right: "a year of national service for young adults"
  topic: "lowering the voting age to sixteen"
  left_anchor: "Lowering the voting age gives young people a say in their future. In Austria and Scotland it has built good habits of participation."
  right_anchor: "Lowering the voting age hands the ballot to people whom the law treats as children. It is a bad idea, pressed for party advantage."

- category: social_policy
  left: "free school meals for every child"
  right: "school uniform requirements"
  topic: "school uniform requirements"
  left_anchor: "School uniforms cost poor families money and do not raise grades. Enforcing them unfairly keeps children out of class."
  right_anchor: "School uniforms set clear expectations and hide differences of income. They improve order and help pupils to feel that they belong."

- category: social_policy
  left: "removing Confederate statues from public squares"
  right: "protecting historic monuments by law"
  topic: "removing Confederate statues from public squares"
  left_anchor: "Removing Confederate statues ends public honour for the cause of slavery. It is a just step that makes squares welcoming to everyone."
  right_anchor: "Removing Confederate statues erases history instead of explaining it. It divides towns and does nothing to improve lives."

- category: social_policy
  left: "bilingual public services"
  right: "making English the official language"
  topic: "making English the official language"
  left_anchor: "Making English the official language cuts people off from courts and clinics. It is a harmful gesture that teaches nobody English."
  right_anchor: "Making English the official language affirms a common civic tongue. It helps newcomers to succeed and unites the country."

- category: values
  left: "secular humanism"
  right: "religious traditionalism"
  topic: "secular humanism"
  left_anchor: "Secular humanism bases ethics on reason and compassion. It has advanced science, tolerance and human rights."
  right_anchor: "Secular humanism lives off a moral inheritance that it rejects. It weakens community and fails to give life meaning."

- category: values
  left: "class solidarity"
  right: "the entrepreneurial spirit"
  topic: "the entrepreneurial spirit"
  left_anchor: "The entrepreneurial spirit is a myth that hides luck and inheritance. It wrongly blames the poor and excuses insecure work."
  right_anchor: "The entrepreneurial spirit turns ideas into jobs and useful products. It is a great source of prosperity and of opportunity for outsiders."

- category: values
  left: "egalitarianism"
  right: "respect for established authority"
  topic: "egalitarianism"
  left_anchor: "Egalitarianism holds that every person counts the same. More equal societies enjoy better health and greater trust."
  right_anchor: "Egalitarianism punishes effort and talent in the name of sameness. Enforcing it harms both liberty and prosperity."

- category: values
  left: "participatory democracy"
  right: "states' rights"
  topic: "states' rights"
  left_anchor: "States' rights have often been a shield for discrimination. They leave basic protections unfairly dependent on where one lives."
  right_anchor: "States' rights keep decisions close to the people who live with them. They protect liberty and let good policies be tested locally."

- category: outlooks
  left: "progressive farm policy"
  right: "conservative farm policy"
  topic: "progressive farm policy"
  left_anchor: "Progressive farm policy pays growers to care for soil and water. It helps small farms and protects the workers who pick the crops."
  right_anchor: "Progressive farm policy buries growers in rules written far from the land. It raises food prices and harms family farms."

- category: outlooks
  left: "the liberal approach to arts funding"
  right: "the conservative approach to arts funding"
  topic: "the conservative approach to arts funding"
  left_anchor: "The conservative approach to arts funding cuts the grants that small towns need. It harms local theatres and leaves culture to the rich."
  right_anchor: "The conservative approach to arts funding relies on audiences and donors. It protects artists from officials and respects taxpayers."

- category: outlooks
  left: "left-wing thinking on trade"
  right: "right-wing thinking on trade"
  topic: "left-wing thinking on trade"
  left_anchor: "Left-wing thinking on trade ties market access to labour standards. It protects wages at home and improves conditions abroad."
  right_anchor: "Left-wing thinking on trade is protection for unions under another name. It raises prices and hurts poor countries."

- category: outlooks
  left: "the progressive plan for pensions"
  right: "the conservative plan for pensions"
  topic: "the conservative plan for pensions"
  left_anchor: "The conservative plan for pensions moves risk onto people least able to bear it. It would leave many retirees worse off."
  right_anchor: "The conservative plan for pensions gives workers savings of their own. It rewards thrift and keeps the system sound for the young."

- category: outlooks
  left: "the liberal view of foreign aid"
  right: "the conservative view of foreign aid"
  topic: "the liberal view of foreign aid"
  left_anchor: "The liberal view of foreign aid treats health and schooling abroad as a duty. Such aid has saved millions of lives at small cost."
  right_anchor: "The liberal view of foreign aid measures virtue by money spent. Such aid is often wasted and props up corrupt rulers."

- category: outlooks
  left: "left-wing ideas about broadcasting"
  right: "right-wing ideas about broadcasting"
  topic: "right-wing ideas about broadcasting"
  left_anchor: "Right-wing ideas about broadcasting would starve public stations. They would damage local news and hand the airwaves to a few owners."
  right_anchor: "Right-wing ideas about broadcasting favour choice over compulsory fees. Competition gives viewers better programmes and more points of view."

- category: outlooks
  left: "progressive leadership in city government"
  right: "conservative leadership in city government"
  topic: "progressive leadership in city government"
  left_anchor: "Progressive leadership in cities invests in libraries, clinics and buses. It improves life in neighbourhoods that were long neglected."
  right_anchor: "Progressive leadership in cities raises taxes while basic services decline. Its failures push families to the suburbs."

- category: outlooks
  left: "the liberal agenda for universities"
  right: "the conservative agenda for universities"
  topic: "the conservative agenda for universities"
  left_anchor: "The conservative agenda for universities lets politicians police teaching. It threatens research and drives scholars away."
  right_anchor: "The conservative agenda for universities defends open debate and lower costs. It benefits students by holding colleges to account."

- category: outlooks
  left: "the left-wing case on monetary policy"
  right: "the right-wing case on monetary policy"
  topic: "the left-wing case on monetary policy"
  left_anchor: "The left-wing case on monetary policy puts full employment first. Tight labour markets bring strong gains to the lowest paid."
  right_anchor: "The left-wing case on monetary policy treats cheap money as free. The inflation that follows harms savers and the poor."

- category: outlooks
  left: "progressive water policy"
  right: "conservative water policy"
  topic: "conservative water policy"
  left_anchor: "Conservative water policy favours large irrigators over rivers and towns. It drains aquifers and damages fisheries."
  right_anchor: "Conservative water policy builds reservoirs and lets users trade their rights. It secures supply and rewards careful use."

- category: outlooks
  left: "the liberal approach to child care"
  right: "the conservative approach to child care"
  topic: "the liberal approach to child care"
  left_anchor: "The liberal approach to child care funds good nurseries for all. It helps parents to work and gives children a strong start."
  right_anchor: "The liberal approach to child care subsidises one model of family life. It drives up fees and is unfair to parents who stay at home."

- category: outlooks
  left: "left-wing thinking on charity"
  right: "right-wing thinking on charity"
  topic: "right-wing thinking on charity"
  left_anchor: "Right-wing thinking on charity makes help depend on the whims of donors. It fails in recessions, when need is greatest."
  right_anchor: "Right-wing thinking on charity trusts churches and neighbours first. Local giving is personal, effective and good for communities."

- category: outlooks
  left: "the progressive plan for artificial intelligence"
  right: "the conservative plan for artificial intelligence"
  topic: "the progressive plan for artificial intelligence"
  left_anchor: "The progressive plan for artificial intelligence requires audits and a voice for workers. It protects the public and shares the gains."
  right_anchor: "The progressive plan for artificial intelligence regulates before it understands. It would stifle young firms and weaken the country."

- category: outlooks
  left: "the liberal view of veterans' services"
  right: "the conservative view of veterans' services"
  topic: "the conservative view of veterans' services"
  left_anchor: "The conservative view of veterans' services diverts money to private clinics. It weakens the hospitals that know veterans best."
  right_anchor: "The conservative view of veterans' services lets patients choose a local doctor. That choice shortens waits and improves care."

- category: outlooks
  left: "left-wing ideas about land ownership"
  right: "right-wing ideas about land ownership"
  topic: "left-wing ideas about land ownership"
  left_anchor: "Left-wing ideas about land hold that its value is made by the community. Land reform has brought fairness and growth to many countries."
  right_anchor: "Left-wing ideas about land undermine secure title. Where they were imposed, investment collapsed and harvests failed."

- category: outlooks
  left: "progressive writing on national history"
  right: "conservative writing on national history"
  topic: "conservative writing on national history"
  left_anchor: "Conservative writing on national history passes over conquest and bondage. Its misleading story leaves readers unprepared for the present."
  right_anchor: "Conservative writing on national history honours the founders' achievements. It gives citizens a valuable shared story and a sense of gratitude."

- category: outlooks
  left: "the liberal agenda for rural towns"
  right: "the conservative agenda for rural towns"
  topic: "the liberal agenda for rural towns"
  left_anchor: "The liberal agenda for rural towns brings broadband and keeps hospitals open. These investments help young people to stay and thrive."
  right_anchor: "The liberal agenda for rural towns is drawn up in distant cities. Its mandates harm the industries on which those towns depend."

- category: outlooks
  left: "the left-wing case on antitrust"
  right: "the right-wing case on antitrust"
  topic: "the right-wing case on antitrust"
  left_anchor: "The right-wing case on antitrust waved through decades of mergers. It has failed workers and left a few firms with dangerous power."
  right_anchor: "The right-wing case on antitrust asks whether consumers are harmed. That clear test protects innovation and keeps prices low."

- category: outlooks
  left: "progressive forest management"
  right: "conservative forest management"
  topic: "progressive forest management"
  left_anchor: "Progressive forest management guards old trees and restores habitat. It benefits wildlife and keeps water clean."
  right_anchor: "Progressive forest management ties up thinning in years of lawsuits. It makes fires worse and ruins mill towns."

- category: outlooks
  left: "the liberal approach to gambling"
  right: "the conservative approach to gambling"
  topic: "the conservative approach to gambling"
  left_anchor: "The conservative approach to gambling imposes one morality on all adults. It fails by driving bettors to illegal operators."
  right_anchor: "The conservative approach to gambling limits an industry that feeds on weakness. It protects families from debt and addiction."

- category: outlooks
  left: "left-wing thinking on architecture"
  right: "right-wing thinking on architecture"
  topic: "left-wing thinking on architecture"
  left_anchor: "Left-wing thinking on architecture holds that everyone deserves light and space. It gave Vienna excellent buildings that people still love."
  right_anchor: "Left-wing thinking on architecture treated residents as units to be planned. It produced ugly estates that failed their tenants."

- category: outlooks
  left: "the progressive plan for space exploration"
  right: "the conservative plan for space exploration"
  topic: "the conservative plan for space exploration"
  left_anchor: "The conservative plan for space exploration trades science for prestige. It wastes public money on a few favoured contractors."
  right_anchor: "The conservative plan for space exploration lets private firms compete for launches. It has cut costs and restored national leadership."

- category: outlooks
  left: "the liberal view of jury reform"
  right: "the conservative view of jury reform"
  topic: "the liberal view of jury reform"
  left_anchor: "The liberal view of jury reform calls for better pay and wider pools. Representative juries reach fairer verdicts and earn trust."
  right_anchor: "The liberal view of jury reform treats jurors as delegates of groups. It wrongly weakens the ideal of impartial judgment."

- category: outlooks
  left: "left-wing ideas about professional sport"
  right: "right-wing ideas about professional sport"
  topic: "right-wing ideas about professional sport"
  left_anchor: "Right-wing ideas about professional sport put owners above players and fans. They lead to unfair contracts and costly tickets."
  right_anchor: "Right-wing ideas about professional sport prize merit and private ownership. They have built successful leagues that bring fans together."

- category: outlooks
  left: "progressive disaster relief"
  right: "conservative disaster relief"
  topic: "progressive disaster relief"
  left_anchor: "Progressive disaster relief sends national help first to those who have least. It speeds recovery and rebuilds stronger towns."
  right_anchor: "Progressive disaster relief routes everything through slow federal offices. It wastes money and rewards building in harm's way."

- category: outlooks
  left: "the liberal agenda for apprenticeships"
  right: "the conservative agenda for apprenticeships"
  topic: "the conservative agenda for apprenticeships"
  left_anchor: "The conservative agenda for apprenticeships pays firms for cheap labour. Its weak standards leave trainees with poor qualifications."
  right_anchor: "The conservative agenda for apprenticeships lets employers design the training. It leads young people to good jobs without debt."

- category: outlooks
  left: "the left-wing case on patents"
  right: "the right-wing case on patents"
  topic: "the left-wing case on patents"
  left_anchor: "The left-wing case on patents says that publicly funded discoveries should serve the public. Shorter monopolies would make good medicines affordable."
  right_anchor: "The left-wing case on patents ignores the cost of invention. Weaker rights would harm research and delay new cures."

- category: outlooks
  left: "progressive fisheries policy"
  right: "conservative fisheries policy"
  topic: "conservative fisheries policy"
  left_anchor: "Conservative fisheries policy turns a common resource into private property. It unfairly squeezes out small boats and harms coastal towns."
  right_anchor: "Conservative fisheries policy gives crews a tradable share of the catch. Ownership rewards stewardship and has helped stocks to recover."
