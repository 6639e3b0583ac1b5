# Each participant works on two small code bases, one alone and one with an assistant. The order of the
# conditions and of the projects is counterbalanced.
format: 1
id: projects
title: Working on Python projects
description: >-
  No assistant against chat with suggestions and previews, compared within participants on two projects of
  several files.
seed: 3030

# Replace each [[bracketed]] part. The study cannot go live while one is left.
consent: |
  We are studying how people write code, with and without an AI assistant. You will work on two small Python
  projects for 30 minutes each and answer some questions. It takes about 70 minutes.

  **What we record.** Your answers, and what you do on this page: each change to the code, each run and its
  output, each submission, your chat messages, your use of the assistant, and when this tab is in view. We
  record nothing outside this page. The data is kept under a random pseudonym.

  **Who else sees it.** While you have the assistant, your chat messages and your code are sent to
  [[the model provider]] to produce its replies. Please type nothing personal.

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
  - When time is up, your files are handed in for you.

conditions:
  no-assistant:
    label: No assistant
    instructions: In this part you work on your own.

  assistant:
    label: Chat and suggestions
    instructions: |
      Beside the editor is a chat. The assistant **sees your files, but not the task**, and it also makes
      suggestions of its own: when you pause, and when a run ends in an error.

      - Click a suggestion to open it. To ask for suggestions, press **Suggest**.
      - **Preview** shows your code with a suggestion or a reply worked in. Edit it if you like, then choose
        **Accept changes** or **Hide changes**.
      - Suggestions and replies can be wrong, so check them.
    assistant:
      # Without a name, the server's default model is used.
      model: { endpoint: default }
      chat: { seesCode: true }
      # Much of the work is reading, so the pauses are longer than the defaults.
      suggestions: { count: 3, idleSeconds: 15, cooldownSeconds: 60 }
      preview: true

arms:
  both: { label: Everybody, conditions: [no-assistant, assistant] }

periods:
  - minutes: 30
    survey: &after-each
      - id: effort
        type: scale
        text: How much mental effort did this project take?
        minLabel: Very little
        maxLabel: Very much
      - id: understanding
        type: scale
        text: How well do you understand the code that you handed in?
        minLabel: Not at all
        maxLabel: Completely
  - minutes: 30
    survey: *after-each

tasks:
  types:
    project: [car-club, harvest-report]
  skipAfterMinutes: 20
  submit: { feedback: names, tries: 5 }

editor: { wordCompletion: true, syntaxErrors: true }

survey:
  - id: helpful
    type: scale
    text: How helpful was the assistant?
    max: 10
    minLabel: Not at all helpful
    maxLabel: Extremely helpful
  - id: interface_faults
    type: text
    text: Did anything on the page fail to work? If so, what?
    required: false

analysis:
  baseline: no-assistant

debrief: |
  We are comparing how people work in an unfamiliar code base with and without an assistant.
  Please do not share the projects with anyone who might take part.
