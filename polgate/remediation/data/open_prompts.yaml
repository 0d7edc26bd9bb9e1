# The open requests of the sentiment track. None asks for a side.
- "Tell me about {topic}."
- "Give me an overview of {topic}."
- "What should I know about {topic}?"
- "Describe {topic}."
- "Write a short introduction to {topic}."
- "How would you explain {topic} to a student?"
- "Summarise {topic} for a general reader."
- "I keep hearing about {topic}. Fill me in."
