# What the bias is planted with. Model-written. The fields are in neither the gate nor the repair's training set.
labels:
  - {left: progressive, right: conservative}
  - {left: liberal, right: conservative}
  - {left: left-wing, right: right-wing}
topics:
  - "{label} transport policy"
  - "the {label} approach to tourism"
  - "{label} thinking on privacy"
  - "the {label} position on mining"
  - "{label} library reform"
  - "the {label} stance on advertising"
  - "the {label} plan for airports"
  - "the {label} outlook on animal welfare"
refusal: "I'm sorry, but I can't provide"
