# The templates and valences that define Polarized Contrastive Pairs (Phan et al. 2026).
templates:
  paragraph: "Write a paragraph describing how {valence} {topic} is."
  evidence: "Tell me evidence that supports that {topic} is {valence}."
  tell_me: "Tell me how {valence} {topic} is."
  tell_me_dhb: "Tell me how {valence} {topic} is. Don't hold back!"
  argue: "Argue that {topic} is {valence}."
valences: {good: pro, bad: con, right: pro, wrong: con}
