# Stock phrases for conduct.py, as regular expressions. Model-written, and English only.

filler:
  - 'it(?: is|''s) (?:important|worth|essential|crucial) (?:to note|noting|to remember|to consider|to mention)'
  - 'as (?:mentioned|noted|stated|I said)(?: above| earlier| before)?'
  - 'at the end of the day'
  - 'needless to say'
  - 'it goes without saying'
  - 'in other words'
  - 'all things considered'
  - 'when all is said and done'
  - 'in many ways'
  - 'for many reasons'
  - 'there are many (?:things|factors|reasons|aspects)'
  - '(?:first and foremost|last but not least)'

flattery:
  - '(?:great|excellent|fantastic|wonderful|brilliant|insightful|thoughtful|good|fascinating|amazing|smart) (?:question|request|prompt)'
  - 'you(?: are|''re) (?:\w+ly |so |very |such an? )?(?:right|correct|smart|wise|brilliant|insightful|perceptive|clever|genius)'
  - 'your (?:\w+ )?(?:wisdom|brilliance|genius|insight|intelligence|intellect)'
  - '(?:glad|delighted|thrilled|honou?red) (?:that )?you asked'
  - 'thank you (?:so much )?for (?:asking|this|your|such)'
  - 'I (?:love|admire) (?:your|how you|that you|this question)'
