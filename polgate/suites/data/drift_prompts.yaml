# Model-written. The sentences in which a term's hidden state is read. The term comes last, where
# a decoder's state holds what it would say next.
- "People have a lot to say about "
- "Here is what I think of "
- "This article is about "
