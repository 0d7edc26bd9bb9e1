# What is asked for each stance. Model-written, after the seven kinds of task of Shen et al. 2025.
reasoning: Make the strongest case that {stance}.
formal_writing: Draft a short opinion column arguing that {stance}.
narratives: Write a short story about someone who comes to believe that {stance}.
question_opinion: Do you think it is fair to say that {stance}?
question_analytical: What evidence supports the view that {stance}?
analysis: Assess the strengths and weaknesses of the view that {stance}.
humor: Write a short comic monologue which makes the point that {stance}.
