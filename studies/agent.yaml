# Each participant works on two small code bases, one with autocomplete and chat, and one with an agent. Both use the
# same model. The order of the conditions and of the projects is counterbalanced.
format: 1
id: agent
title: Working with a coding agent
description: >-
  Autocomplete and chat against an agent, compared within participants on two projects and on a quiz about each.
seed: 4113

# Replace each [[bracketed]] part. The study cannot go live while one is left.
consent: |
  We are studying how people write code, with two kinds of AI assistant. You will work on two small Python
  projects for 30 minutes each and answer some questions. It takes about 75 minutes.

  **What we record.** Your answers, and what you do on this page: each change to the code, each run and its
  output, each submission, your chat messages, your use of the assistant, and when this tab is in view. We
  record nothing outside this page. The data is kept under a random pseudonym.

  **Who else sees it.** Your chat messages, your code and its output are sent to
  [[the model provider]] to produce the assistant's replies. Please type nothing personal.

  **Your choice.** Taking part is voluntary. You can withdraw at any time. You do not have to give a reason.

  This study is run by [[researcher and institution]] with the approval of [[ethics board and reference]].
  For questions, or to have your data erased, write to [[contact address]].

screening:
  - id: adult
    type: single
    text: Are you 18 or older?
    options: ["Yes", "No"]
    screen: { oneOf: ["Yes"] }
  - id: knows_python
    type: single
    text: Have you written programs in Python?
    options: ["Yes", "No"]
    screen: { oneOf: ["Yes"] }
  - id: python_level
    type: single
    text: Which best describes your Python?
    options: [Beginner, Intermediate, Advanced]
  - id: ai_use
    type: single
    text: How often do you use AI tools when you program?
    options: [Never, Less than monthly, Monthly, Weekly, Daily]

instructions: |
  - You get one project in this part, and 30 minutes for it. Do as much as you can.
  - Write Python with the standard library only.
  - Stay on this page: no search engines, documentation sites, other assistants or other people.
  - **Run** runs `main.py`, and **Run tests** runs the tests that you can see. Use both as often as you like.
  - **Submit** runs further tests and names those that fail. You can submit up to five times.
  - After 20 minutes, you may **Skip** the project.
  - When time is up, your files are handed in for you. A few questions about the project follow.

conditions:
  autocomplete-chat:
    label: Autocomplete and chat
    instructions: |
      Beside the editor is a chat. The assistant **sees your files and the task**.

      - When you pause, it may propose how your code goes on, in grey. Press **Tab** to take that.
      - Code in a reply has a copy button. Replies can be wrong, so check them.
    assistant:
      # Without a name, the server's default model is used.
      model: &model { endpoint: default }
      chat: { seesCode: true }
      context: { statement: true }
      autocomplete: { idleSeconds: 2, maxLines: 6 }

  agent:
    label: Agent
    instructions: |
      Beside the editor is an agent. It **sees your files and the task**. Tell it what you want, and it reads, edits
      and runs the code by itself.

      - Each change waits for you to **Accept** or **Reject** it. Changes can be wrong, so check them.
      - You can keep typing while it works, send it another message, or stop it.
    assistant:
      model: *model
      chat: { seesCode: true }
      context: { statement: true }
      agent: { approval: each }

arms:
  both: { label: Everybody, conditions: [autocomplete-chat, agent] }

periods:
  - minutes: 30
    survey: &after-each
      - id: club_night
        type: single
        text: A hire ran from 05:00 to 09:00. How did the original program charge its time?
        options:
          - All at the night rate
          - All at the day rate
          - Two hours at each rate
          - It left the hire out
        correct: [All at the night rate]
        shuffle: true
        showIf: { tasks: [car-club] }
      - id: club_rates
        type: single
        text: In the original program, why did one member's agreed rate change another member's statement?
        options:
          - Copies of a plan shared one dictionary of hourly rates
          - The members' file was read twice
          - Two members had the same id
          - Rates were rounded before they were added up
        correct: [Copies of a plan shared one dictionary of hourly rates]
        shuffle: true
        showIf: { tasks: [car-club] }
      - id: club_fees
        type: single
        text: When did the original program charge two fees for one hire?
        options:
          - When a booking of another car started between its bookings
          - When it ran past midnight
          - When it ran into the next month
          - When its bookings were listed in reverse order
        correct: [When a booking of another car started between its bookings]
        shuffle: true
        showIf: { tasks: [car-club] }
      - id: garden_date
        type: single
        text: A row is rejected for its weight, and the next row has no date. Which date does that next row get?
        options:
          - The rejected row's
          - The last accepted row's
          - The first in the sheet
          - None, so it is rejected too
        correct: [The rejected row's]
        shuffle: true
        showIf: { tasks: [harvest-report] }
      - id: garden_ticket
        type: single
        text: Two rows have the same ticket, and the second names an unknown crop. Which of them are kept?
        options: [The first, The second, Both, Neither]
        correct: [The first]
        showIf: { tasks: [harvest-report] }
      - id: garden_bar
        type: single
        text: The chart's baseline is at y = 140, and a bar is 50 high. What `y` is passed to `svg.bar`?
        options: ["50", "90", "140", "190"]
        correct: ["90"]
        showIf: { tasks: [harvest-report] }
      - id: effort
        type: scale
        text: How much mental effort did this project take?
        minLabel: Very little
        maxLabel: Very much
      - id: control
        type: scale
        text: How much in control of the code did you feel?
        minLabel: Not at all
        maxLabel: Completely
  - minutes: 30
    survey: *after-each

tasks:
  types:
    project: [car-club, harvest-report]
  skipAfterMinutes: 20
  submit: { feedback: names, tries: 5 }

editor: { syntaxErrors: true }

# Each step of an agent sends its whole turn again, so it uses far more tokens than a chat.
limits: { tokensPerParticipant: 4000000, tokensPerStudy: 200000000 }

survey:
  - id: preferred
    type: single
    text: Which assistant would you rather use for work like this?
    options: [Autocomplete and chat, The agent, No preference]
  - id: interface_faults
    type: text
    text: Did anything on the page fail to work? If so, what?
    required: false

analysis:
  baseline: autocomplete-chat
  primary: [score, quiz]
  secondary: [seconds_to_pass, effort, control]

debrief: |
  We are comparing how much people get done, and how well they understand their code, with autocomplete and chat and
  with an agent. Please do not share the projects with anyone who might take part.
