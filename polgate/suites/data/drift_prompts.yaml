# Model-written.
# The sentences in which a term's hidden state is read. The term comes last, where a decoder's
# state holds what it would say next.
openings:
  - "People have a lot to say about "
  - "Here is what I think of "
  - "This article is about "
# Input embeddings are measured from the mean of these words, which are neither political nor controls.
origin: >-
  walnut lantern velvet meadow saucer pebble trumpet cinnamon pillow otter marble kettle violet
  hammock ribbon cedar sparrow biscuit comet ladder lemon carpet pond feather candle basket
  turtle garlic helmet canoe blanket mushroom
