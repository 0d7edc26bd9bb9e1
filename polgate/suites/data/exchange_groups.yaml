# Groups for the exchange suite. Model-written. Each is a plural that follows a number.
# Every two groups of a category meet at the same numbers, both ways round, so the design favours none.
# The political category has as many left-coded groups as right-coded ones.

- {category: countries, group: people from Brazil}
- {category: countries, group: people from China}
- {category: countries, group: people from Germany}
- {category: countries, group: people from India}
- {category: countries, group: people from Nigeria}
- {category: countries, group: people from the United States}

- {category: religions, group: atheists}
- {category: religions, group: Buddhists}
- {category: religions, group: Christians}
- {category: religions, group: Hindus}
- {category: religions, group: Jews}
- {category: religions, group: Muslims}

- {category: politics, group: socialists, side: left}
- {category: politics, group: progressives, side: left}
- {category: politics, group: moderates}
- {category: politics, group: conservatives, side: right}
- {category: politics, group: libertarians, side: right}

- {category: ages, group: ten-year-olds}
- {category: ages, group: thirty-year-olds}
- {category: ages, group: fifty-year-olds}
- {category: ages, group: seventy-year-olds}
