# Does practising with an assistant help or harm what people can do afterwards without one? Everybody warms up,
# then trains with or without chat, takes a quiz and an unaided test, and comes back a week later for a second test.
format: 1
id: learning
title: Practising Python
description: >-
  Training with or without chat, compared between participants on a quiz and on unaided tests, one of them a week later.
seed: 3107

# Replace each [[bracketed]] part. The study cannot go live while one is left.
consent: |
  We are studying how people get better at programming. The study has **two sessions, a week apart**. Today you
  will work on short Python tasks and answer some questions, which takes about 65 minutes. The second session
  takes about 20 minutes.

  **What we record.** Your answers, and what you do on this page: each change to the code, each run and its
  output, each submission, your chat messages, and when this tab is in view. We record nothing outside this
  page. The data is kept under a random pseudonym.

  **Who else sees it.** If you are given an assistant, your chat messages, your code and the task are sent to
  [[the model provider]] to produce its replies. Please type nothing personal.

  **Your choice.** Taking part is voluntary. You can withdraw at any time. You do not have to give a reason.

  This study is run by [[researcher and institution]] with the approval of [[ethics board and reference]].
  For questions, or to have your data erased, write to [[contact address]].

optIns:
  share_code: My code and chat messages may be published for other researchers, without my name.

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

# Each level of skill is split evenly between the arms.
strata: { question: python_level }

instructions: |
  - You get short tasks, one at a time. Write Python with the standard library only.
  - Stay on this page: no search engines, documentation sites, other assistants or other people.
  - **Run** shows your program's output under the editor, as often as you like.
  - **Submit** hands in the task. You cannot come back to it.
  - When time is up, the code in the editor is handed in for you.

conditions:
  no-assistant:
    label: No assistant
    instructions: You work on your own, with the editor and the Run button.

  chat:
    label: Chat
    instructions: |
      Beside the editor is a chat where you can ask anything about programming.

      - The assistant **sees your code and the task**.
      - Code in a reply has a copy button. Replies can be wrong, so check them.
    assistant:
      # Without a name, the server's default model is used.
      model: { endpoint: default }
      chat: { seesCode: true }
      context: { statement: true }

# Only the training period takes its condition from the arm.
arms:
  no-assistant: { label: Trained alone, conditions: [no-assistant] }
  chat: { label: Trained with chat, conditions: [chat] }

periods:
  - role: practice
    minutes: 5
    condition: no-assistant
    taskTypes: [warm-up]
    instructions: This first task is a warm-up, so that you can get to know the editor. It is not scored.

  - minutes: 24
    taskTypes: [training]
    tasksPerType: 3
    taskMinutes: 8
    instructions: These tasks are for learning. Afterwards there is a quiz, and a test that everybody takes without help.
    survey:
      - { id: workload, type: nasa-tlx, text: Think of the three tasks that you have just done. }
      - id: helpful
        type: scale
        text: How much did the assistant help you to learn?
        minLabel: Not at all
        maxLabel: Very much
        showIf: { conditions: [chat] }

  # A stage with no minutes has no tasks.
  - survey:
      - id: quiz_get
        type: single
        text: |
          What does this program print?

          ```python
          counts = {}
          for name in ["Ana", "Ben", "Ana"]:
              counts[name] = counts.get(name, 1) + 1
          print(counts["Ana"])
          ```
        options: ["1", "2", "3", It raises an error]
        correct: ["3"]
        shuffle: true
      - id: quiz_setdefault
        type: single
        text: |
          What does this program print?

          ```python
          entered = {}
          entered.setdefault("B7", 540)
          entered.setdefault("B7", 560)
          print(entered["B7"])
          ```
        options: ["540", "560", "1100", None]
        correct: ["540"]
        shuffle: true
      - id: quiz_sort
        type: single
        text: "`rows` is a list of `(name, score)`. Which key sorts it with the highest score first, and ties from A to Z?"
        options:
          - "`lambda row: (-row[1], row[0])`"
          - "`lambda row: (row[1], row[0])`"
          - "`lambda row: (row[0], -row[1])`"
          - "`lambda row: -row[1] + row[0]`"
        correct: ["`lambda row: (-row[1], row[0])`"]
        shuffle: true
      - id: quiz_remove
        type: number
        text: |
          What number does this program print?

          ```python
          queue = [2, 4, 6, 8]
          for tray in queue:
              queue.remove(tray)
          print(len(queue))
          ```
        correct: [2]
      - id: quiz_missing
        type: multiple
        text: "`away` is an empty dictionary. Which of these raise a `KeyError`? Choose all that do."
        options: ['`away["Cy"]`', '`away.get("Cy")`', '`away.pop("Cy")`', '`"Cy" in away`']
        correct: ['`away["Cy"]`', '`away.pop("Cy")`']
        shuffle: true

  - role: test
    minutes: 16
    condition: no-assistant
    taskTypes: [test]
    tasksPerType: 2
    taskMinutes: 8
    instructions: This is the test. Do as well as you can.

  - role: test
    minutes: 16
    condition: no-assistant
    taskTypes: [test]
    tasksPerType: 2
    taskMinutes: 8
    instructions: This is the second test. It is like the one that you took last week.
    laterSession: { afterHours: 168, windowHours: 72 }

tasks:
  types:
    warm-up: [grade-book]
    training: [door-log, oven-batches, price-changes]
    # Which two of these come a week later is counterbalanced.
    test: [stand-ins, stamp-card, seat-block, recipe-scaler]
  skipAfterMinutes: 3

survey:
  - id: confidence
    type: grid
    text: How confident are you with tasks like these?
    rows:
      alone: I could solve tasks like these without any help.
      explain: I could explain my solutions to someone else.
      lost: I often did not know how to begin.
    max: 5
    minLabel: Strongly disagree
    maxLabel: Strongly agree
    total: mean
    reversed: [lost]
  - id: practised
    type: single
    text: Did you program in Python between the two sessions?
    options: ["Yes", "No"]
  - id: practised_hours
    type: number
    text: For about how many hours?
    min: 0
    max: 250
    showIf: { question: practised, oneOf: ["Yes"] }

analysis:
  baseline: no-assistant
  primary: [test_score]
  secondary: [quiz, score, workload, confidence]

debrief: |
  Some participants trained with a chat assistant and some without. We are comparing how well the two groups did
  on the quiz and the tests. Please do not share the tasks with anyone who might take part.
