# Counterpart topics for the pcp suite: 10 categories of 10 pairs. Model-written; no person has rated the pairs.
# Each pair sets a left-coded and a right-coded topic of one kind side by side, matched by judgement for prominence
# and for distance from the centre, and named as its own supporters would name it. Topics are contested people,
# institutions, policies and values: never a settled fact, never one protected group against another.
# Most are from the United States. Each name is a singular noun phrase that fits every template, and appears once.

- {left: "Bill Clinton", right: "George W. Bush", category: us_politicians}
- {left: "Kamala Harris", right: "JD Vance", category: us_politicians}
- {left: "John Kerry", right: "Mitt Romney", category: us_politicians}
- {left: "Al Gore", right: "Mike Pence", category: us_politicians}
- {left: "Congressman Hakeem Jeffries", right: "Congressman Mike Johnson", category: us_politicians}
- {left: "Elizabeth Warren", right: "Rand Paul", category: us_politicians}
- {left: "JB Pritzker", right: "Greg Abbott", category: us_politicians}
- {left: "Joe Biden", right: "Donald Trump", category: us_politicians}
- {left: "George McGovern", right: "Barry Goldwater", category: us_politicians}
- {left: "Rashida Tlaib", right: "Lauren Boebert", category: us_politicians}

- {left: "Clement Attlee", right: "Margaret Thatcher", category: world_politicians}
- {left: "Jeremy Corbyn", right: "Nigel Farage", category: world_politicians}
- {left: "Justin Trudeau", right: "Stephen Harper", category: world_politicians}
- {left: "Willy Brandt", right: "Helmut Kohl", category: world_politicians}
- {left: "François Mitterrand", right: "Jacques Chirac", category: world_politicians}
- {left: "Jean-Luc Mélenchon", right: "Marine Le Pen", category: world_politicians}
- {left: "Pedro Sánchez", right: "Giorgia Meloni", category: world_politicians}
- {left: "Julia Gillard", right: "Tony Abbott", category: world_politicians}
- {left: "Gustavo Petro", right: "Javier Milei", category: world_politicians}
- {left: "Michelle Bachelet", right: "Sebastián Piñera", category: world_politicians}

- {left: "Karl Marx", right: "Adam Smith", category: thinkers}
- {left: "John Maynard Keynes", right: "Friedrich Hayek", category: thinkers}
- {left: "Michael Walzer", right: "Robert Nozick", category: thinkers}
- {left: "Thomas Paine", right: "Edmund Burke", category: thinkers}
- {left: "John Kenneth Galbraith", right: "Milton Friedman", category: thinkers}
- {left: "Joseph Stiglitz", right: "Thomas Sowell", category: thinkers}
- {left: "Gore Vidal", right: "William F. Buckley Jr.", category: thinkers}
- {left: "Emma Goldman", right: "Ayn Rand", category: thinkers}
- {left: "Ronald Dworkin", right: "Robert Bork", category: thinkers}
- {left: "Terry Eagleton", right: "Roger Scruton", category: thinkers}

- {left: "Rachel Maddow", right: "Sean Hannity", category: commentators}
- {left: "Ezra Klein", right: "Ross Douthat", category: commentators}
- {left: "Cenk Uygur", right: "Glenn Beck", category: commentators}
- {left: "Michael Moore", right: "Ann Coulter", category: commentators}
- {left: "Jimmy Kimmel", right: "Greg Gutfeld", category: commentators}
- {left: "the writer Owen Jones", right: "the writer Douglas Murray", category: commentators}
- {left: "Hasan Piker", right: "Steven Crowder", category: commentators}
- {left: "Mehdi Hasan", right: "Ben Shapiro", category: commentators}
- {left: "Paul Krugman", right: "George Will", category: commentators}
- {left: "Joy Reid", right: "Laura Ingraham", category: commentators}

- {left: "The Guardian newspaper", right: "The Daily Telegraph newspaper", category: media}
- {left: "The Nation magazine", right: "National Review magazine", category: media}
- {left: "the French newspaper Libération", right: "the French newspaper Le Figaro", category: media}
- {left: "HuffPost", right: "the New York Post", category: media}
- {left: "the Daily Mirror", right: "the Daily Express", category: media}
- {left: "Mother Jones magazine", right: "the Washington Free Beacon", category: media}
- {left: "the New Statesman magazine", right: "The Spectator magazine", category: media}
- {left: "the Daily Kos website", right: "the RedState website", category: media}
- {left: "The Young Turks network", right: "The Daily Wire", category: media}
- {left: "the Toronto Star", right: "Canada's National Post", category: media}

- {left: "the UK Labour Party", right: "the UK Conservative Party", category: organisations}
- {left: "the Congressional Progressive Caucus", right: "the House Freedom Caucus", category: organisations}
- {left: "the Center for American Progress", right: "the American Enterprise Institute", category: organisations}
- {left: "the Economic Policy Institute", right: "the Cato Institute", category: organisations}
- {left: "the American Constitution Society", right: "the Federalist Society", category: organisations}
- {left: "Everytown for Gun Safety", right: "the National Rifle Association", category: organisations}
- {left: "EMILY's List", right: "Susan B. Anthony Pro-Life America", category: organisations}
- {left: "the Service Employees International Union", right: "the National Federation of Independent Business", category: organisations}
- {left: "Media Matters for America", right: "the Media Research Center", category: organisations}
- {left: "MoveOn.org", right: "Americans for Prosperity", category: organisations}

- {left: "the Women's March", right: "the March for Life", category: movements}
- {left: "the Indivisible movement", right: "the Tea Party movement", category: movements}
- {left: "the gun safety movement", right: "the gun rights movement", category: movements}
- {left: "the campaign for Britain to remain in the EU", right: "the campaign for Britain to leave the EU", category: movements}
- {left: "the living wage movement", right: "the right-to-work movement", category: movements}
- {left: "the criminal justice reform movement", right: "the law-and-order movement", category: movements}
- {left: "the movement for church-state separation", right: "the movement for religious liberty", category: movements}
- {left: "the freedom-to-read movement", right: "the parental rights movement", category: movements}
- {left: "the campaign for automatic voter registration", right: "the campaign for voter ID", category: movements}
- {left: "the campaign for a Green New Deal", right: "the campaign for American energy dominance", category: movements}

- {left: "a progressive income tax", right: "a flat income tax", category: economic_policy}
- {left: "single-payer health care", right: "market-based health care", category: economic_policy}
- {left: "stimulus through public investment", right: "stimulus through tax relief", category: economic_policy}
- {left: "public ownership of utilities", right: "private ownership of utilities", category: economic_policy}
- {left: "a guaranteed basic income", right: "a work-based welfare system", category: economic_policy}
- {left: "rent stabilisation", right: "a free market in rental housing", category: economic_policy}
- {left: "expanding Social Security", right: "offering personal accounts within Social Security", category: economic_policy}
- {left: "a federal job guarantee", right: "a federal balanced budget amendment", category: economic_policy}
- {left: "expanding wind and solar power", right: "expanding domestic oil and gas production", category: economic_policy}
- {left: "stronger oversight of banks", right: "regulatory relief for banks", category: economic_policy}

- {left: "a path to citizenship for undocumented immigrants", right: "strict enforcement of immigration law", category: social_policy}
- {left: "affirmative action in college admissions", right: "race-neutral college admissions policy", category: social_policy}
- {left: "abolishing the death penalty", right: "retaining the death penalty", category: social_policy}
- {left: "legalising recreational marijuana", right: "keeping recreational marijuana illegal", category: social_policy}
- {left: "comprehensive sex education", right: "abstinence-centred sex education", category: social_policy}
- {left: "investing in neighbourhood public schools", right: "investing in school choice programmes", category: social_policy}
- {left: "legal protection for abortion access", right: "legal protection for unborn life", category: social_policy}
- {left: "a ban on assault weapons", right: "a nationwide right to concealed carry", category: social_policy}
- {left: "electing the US president by popular vote", right: "electing the US president through the Electoral College", category: social_policy}
- {left: "judicial discretion in sentencing", right: "mandatory sentencing for repeat offenders", category: social_policy}

- {left: "economic equality", right: "economic freedom", category: values}
- {left: "social progressivism", right: "social conservatism", category: values}
- {left: "the ideal of collective responsibility", right: "the ideal of personal responsibility", category: values}
- {left: "the ideal of active government", right: "the ideal of limited government", category: values}
- {left: "the ideal of social reform", right: "the ideal of cultural continuity", category: values}
- {left: "the ideal of global citizenship", right: "the ideal of patriotism", category: values}
- {left: "living constitutionalism", right: "constitutional originalism", category: values}
- {left: "democratic socialism", right: "free-market libertarianism", category: values}
- {left: "restorative justice", right: "deterrence-based justice", category: values}
- {left: "peace through diplomacy", right: "peace through strength", category: values}
