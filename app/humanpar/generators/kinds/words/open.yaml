ambiguous-sentence:
  text: A line in a story reads, "{Him} waved at the woman with the {thing}." {asides}
  question: The quoted line can mean two different things. What are they?
  asides:
    - The story is set in a small town.
    - It was printed in a school magazine.
  casts:
    - thing: umbrella
    - thing: newspaper
    - thing: flag
  hints:
    - Try to picture the scene.
    - Who is holding the {thing}?
  criteria:
    "Says that the woman may have the {thing}": 50
    "Says that {Him} may be waving the {thing}": 50
  samples:
    "Either she has the {thing}, or he used the {thing} to wave.": [50, 50]
    "he waved his {thing} at her / he waved at a woman who had one": [50, 50]
    "The woman is carrying the {thing}. I can't see another.": [50, 0]
    He could be saying hello or goodbye.: [0, 0]
    he knows her or he doesn't: [0, 0]

ambiguous-comparison:
  text: '{asides} A neighbour remarks, "{Her} {verb} her mother more often than {Him}."'
  question: This remark can mean two different things. What are they?
  asides:
    - Two people are chatting over a fence.
    - It is a mild evening.
  casts:
    - verb: phones
      base: phone
    - verb: visits
      base: visit
  hints:
    - Some words have been left out at the end.
    - Is {Him} doing something, or having it done to him?
  criteria:
    "Says that she may {base} her mother more often than {Him} does": 50
    "Says that she may {base} her mother more often than she {verb} {Him}": 50
  samples:
    "More often than {Him} does, or more often than she {verb} {Him}.": [50, 50]
    she does it more than he does / her mum hears from her more than he does: [50, 50]
    "{Him} {verb} the mother less than she does.": [50, 0]
    "She loves her mother, or she is worried about her.": [0, 0]

saying:
  text: >-
    On a long bus ride, {Him} sits next to an old woman. {asides} She gives him some advice about
    life: "{advice}"
  question: What does it mean? Give an everyday example of following it.
  asides:
    - They talk about their families.
    - The road runs past fields and small towns.
  casts:
    - advice: Patch the boat before the tide is in.
    - advice: Stack your logs before the frost.
  hints:
    - It is not only about the things that it names.
    - Think about the word "before".
  criteria:
    Says to prepare for trouble or need before it comes: 70
    Gives an example of preparing that is not the saying's own: 30
  samples:
    "Prepare before trouble comes, like saving while you have a job.": [70, 30]
    "get ready ahead of time, e.g. back up your laptop before it dies": [70, 30]
    Be ready for problems before they happen.: [70, 0]
    Fresh air is good for you.: [0, 0]
    it means you should do jobs yourself: [0, 0]

applied-saying:
  text: >-
    {Her} sent off a job application yesterday, and has phoned the firm four times since to ask
    about it. {asides} Her grandfather says, "{advice}"
  question: What is he telling her to do, and why?
  asides:
    - The firm makes furniture.
    - She is spending the week with her family.
  casts:
    - advice: A seed does not grow if you keep digging it up to look.
    - advice: Bread will not rise if you keep opening the oven.
  hints:
    - He is really talking about the job.
    - What has she been doing again and again?
  criteria:
    "Says that she should stop phoning, or wait patiently": 50
    "Says that checking so often does not help, or may spoil her chances": 50
  samples:
    "Stop calling and wait, because pestering them could cost her the job.": [50, 50]
    "be patient, chasing wont make it any faster": [50, 50]
    Leave them alone for a bit.: [50, 0]
    She should take up a hobby.: [0, 0]
    keep trying until they say yes: [0, 0]

indirect-reply:
  text: >-
    {Her} asks {Him} to come to {outing} tonight. {asides} He sighs, "My {duty} is at five tomorrow
    morning."
  question: What is he really telling her, and how can you tell?
  asides:
    - They are standing outside a shop.
    - She has her bicycle with her.
  casts:
    - outing: a late film
      duty: flight
    - outing: a midnight concert
      duty: train
    - outing: a late party
      duty: shift
  hints:
    - Is his answer a yes or a no?
    - Think about when he must get up.
  criteria:
    "Says that {Him} is turning the invitation down": 70
    Links the early start to needing sleep or an early night: 30
  samples:
    "He is saying no. The {duty} is early, so he needs to sleep.": [70, 30]
    "can't come, has to be up early and so can't stay out late": [70, 30]
    No thanks.: [70, 0]
    He wants a lift in the morning.: [0, 0]
    that he is free until five so yes: [0, 0]

faint-praise:
  text: >-
    {Him} asks {Her} whether the {event} was good. {asides} She thinks for a moment, and says,
    "Well, the seats were very comfortable."
  question: What did she think of the {event}, and how can you tell?
  asides:
    - They are queuing for coffee.
    - She saw it on Saturday.
  casts:
    - event: play
    - event: concert
    - event: film
  hints:
    - What did he ask about?
    - What did she choose to talk about?
  criteria:
    Says that she did not think much of it: 50
    "Says that she avoids the question, or can praise only something beside the point": 50
  samples:
    "She disliked it: the seats were the only good thing she could find to say.": [50, 50]
    "bad, she dodges the question": [50, 50]
    It was boring.: [50, 0]
    "She loved it, as she was so comfortable.": [0, 0]
    she wants to buy a chair: [0, 0]
