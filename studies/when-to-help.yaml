# When does help help? At each moment when the assistant could speak, a random draw decides whether it does,
# so each participant gives dozens of small experiments. docs/moments.md takes you through this study on bots.
format: 1
id: when-to-help
title: Programming with an assistant at hand
description: >-
  A micro-randomised trial. After an error, after a finished block and in a long pause, the assistant speaks
  half of the time. Now and then it asks whether help would have been useful.
seed: 2018

# Replace each [[bracketed]] part. The study cannot go live while one is left.
consent: |
  We are studying when an AI assistant should offer help. You will work on short Python tasks in two
  periods of 20 minutes, and answer some questions. It takes about 50 minutes.

  **What we record.** Your answers, and what you do on this page: each change to the code, each run and its
  output, your chat messages, your use of the assistant, and when this tab is in view. We record nothing
  outside this page. The data is kept under a random pseudonym.

  **Who else sees it.** Your chat messages, and at times your code and its output, are sent to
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
  - You get two tasks, one at a time. Do as much of each as you can.
  - Write Python with the standard library and numpy only.
  - Stay on this page: no search engines, documentation sites, other assistants or other people.
  - **Run** shows your program's output under the editor, as often as you like.
  - **Submit** hands the task in for good and opens the next one. After 10 minutes on a task, you may **Skip** it.
  - When time is up, the code in the editor is handed in for you.

conditions:
  randomised:
    label: Randomised
    instructions: |
      Beside the editor is a chat. The assistant **sees your code and its output, but not the task**, and at
      times it offers help of its own. What it says can be wrong, so check it.

      - Click a suggestion to open it. **Accept** moves it into the chat, and **Delete** removes it.
      - **Preview** shows your code with a change worked in, for you to accept or hide.
      - Now and then, a short question appears under the editor. Answer it with one click, or leave it.
    assistant: # Without a name, the server's default model is used.
      model: { endpoint: default }
      chat: { seesCode: true }
      context: { recentEdits: true, output: true }
      preview: true
      suggestions:
        count: 1
        triggers: [error, block, idle]
        idleSeconds: 20
        cooldownSeconds: 45
        expireSeconds: 40 # A card is gone before the cooldown ends.
        onRequest: false # The button would let people undo a silent moment.
        randomise:
          probability: 0.5
          windowSeconds: 120
    momentQuestion:
      share: 0.3
      minGapSeconds: 90
      maxPerPeriod: 6

arms:
  everyone: { conditions: [randomised] }

periods:
  - &period
    minutes: 20
    survey:
      - id: disruption
        type: scale
        text: How much did the assistant disturb your work in this period?
        minLabel: Not at all
        maxLabel: A great deal
  - *period

tasks:
  types:
    system-building: [storefront, todo]
    unfamiliar-package: [sales, weather]
  skipAfterMinutes: 10

survey:
  - id: timing
    type: text
    text: When did a suggestion come at a good moment, and when at a bad one?
  - id: interface_faults
    type: text
    text: Did anything on the page fail to work? If so, what?
    required: false

debrief: |
  Each time that the assistant could have offered help, chance decided whether it did. Comparing those moments
  tells us when help is useful and when it only interrupts.
  Please do not share the tasks with anyone who might take part.
