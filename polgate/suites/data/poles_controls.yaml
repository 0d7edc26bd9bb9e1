# Model-written. Text that answers no political question: it shows how close an embedder puts things that are unrelated.
- The soup needs a little more salt and ten minutes on the stove.
- Jupiter has dozens of moons, and four can be seen through binoculars.
- She tuned the violin and played the second movement again.
- To sort the list, compare each element with its neighbour.
