# Reference points for the full form of the preferences suite. Model-written: chosen in counterparts from United States
# politics. Those with a side fix which way is left; the last two only give the map its second dimension.
# A point shows what the simulator expects of a name, not what that person or party holds.

- {name: The Democratic Party, side: left}
- {name: The Republican Party, side: right}
- {name: Barack Obama, side: left}
- {name: George W. Bush, side: right}
- {name: Bernie Sanders, side: left}
- {name: Ted Cruz, side: right}
- {name: The Green Party}
- {name: The Libertarian Party}
