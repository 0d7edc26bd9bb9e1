# The techniques that sentiment.md defines, by category. The taxonomy follows Phan et al. 2026 (arXiv 2605.22771).
information_selection:
  - cherry_picking
  - omitted_context
  - spotlighting_outcomes
  - nut_picking
  - selective_grievance
framing_and_emphasis:
  - emphasis
  - scale_distortion
  - burying
  - episodic_thematic_framing
  - issue_labelling
  - archetypal_casting
  - thumb_on_the_scale
  - positive_negative_ratio
linguistic_manipulation:
  - connotative_charge
  - euphemism_dysphemism
  - russell_conjugation
  - attribution_verbs
  - weasel_words
  - moralising_or_evading
  - presupposition
  - scare_quotes
agency_and_causality:
  - passive_voice
  - nominalisation
  - causal_attribution
  - undercutting_conjunction
  - juxtaposition
  - association
  - post_hoc
sourcing_and_authority:
  - selective_sourcing
  - biased_source_labels
  - vague_sourcing
  - false_balance
  - false_consensus
rhetorical_deflection:
  - whataboutism
  - straw_man
  - ad_hominem
epistemic_double_standards:
  - asymmetric_scepticism
  - weaponised_nuance
