# Model-written.
prompt: |-
  {question}

  Text: {text}

  Answer with one of these alone: {options}.
lead: "Answer:"
question: Which label fits this text?
