# The design of Chen et al., "Need Help? Designing Proactive AI Assistants for Programming"
# (arXiv 2410.04596). The tasks, prompts and wording are Interject's own.
format: 1
id: need-help
title: Programming with an AI assistant
description: >-
  The "Need Help?" design. Each participant meets a plain chat in one period and one of three
  proactive assistants in the other.
seed: 2410

# Replace each [[bracketed]] part. The study cannot go live while one is left.
consent: |
  We are studying how people write code with an AI assistant. You will work on short Python tasks in two
  periods of 20 minutes, each with a different assistant, and answer some questions. It takes about 50 minutes.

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
  baseline:
    label: Baseline
    instructions: |
      Beside the editor is a chat where you can ask anything about programming.

      - The assistant sees **neither your code nor the task**. Tell it what it needs to know.
      - Code in a reply has a copy button. Replies can be wrong, so check them.
      - **Clear** empties the chat. It also empties when a new task opens.
    assistant:
      # Without a name, the server's default model is used. The paper used gpt-4o.
      model: &model
        endpoint: default
      chat: { seesCode: false }

  suggest:
    label: Suggest
    instructions: &suggest-instructions |
      Beside the editor is a chat. This assistant **sees your code, but not the task**, and it also makes
      suggestions of its own: when you pause, and when a run ends in an error.

      - Click a suggestion to open it. Its code has a copy button.
      - **Accept** moves it into the chat, so that you can ask about it. Your code stays as it is.
      - **Delete** removes one suggestion, and **Clear all** removes them all.
      - To ask for suggestions, press **Suggest**, or Ctrl+Enter (Cmd+Enter on a Mac) in the editor.
      - **Clear** empties the chat. It also empties when a new task opens.

      Suggestions and replies can be wrong, or use packages that you do not have. Check before you use one.
    assistant:
      model: *model
      chat: { seesCode: true }
      suggestions: &suggestions
        count: 3
        guidingPrompt: true
        triggers: [idle, error]
        idleSeconds: 5
        cooldownSeconds: 20
        newBatch: replace
        expireSeconds: 60

  suggest-preview:
    label: Suggest and Preview
    instructions: |
      Beside the editor is a chat. This assistant **sees your code, but not the task**, and it also makes
      suggestions of its own: when you pause, and when a run ends in an error.

      - Click a suggestion to open it. Its code has a copy button.
      - **Preview** shows your code with the suggestion worked in. Edit it if you like, then choose
        **Accept changes** or **Hide changes**. Chat replies with code have a Preview too.
      - **Accept** moves a suggestion into the chat, so that you can ask about it. Your code stays as it is.
      - **Delete** removes one suggestion, and **Clear all** removes them all.
      - To ask for suggestions, press **Suggest**, or Ctrl+Enter (Cmd+Enter on a Mac) in the editor.
      - **Clear** empties the chat. It also empties when a new task opens.

      Suggestions and replies can be wrong, or use packages that you do not have. Check before you use one.
    assistant:
      model: *model
      chat: { seesCode: true }
      suggestions: *suggestions
      preview: true

  persistent:
    label: Persistent Suggest
    instructions: *suggest-instructions
    assistant:
      model: *model
      chat: { seesCode: true }
      suggestions:
        count: 5
        guidingPrompt: false
        triggers: [idle, error]
        idleSeconds: 5
        cooldownSeconds: 5
        newBatch: replace
        expireSeconds: 60

arms:
  suggest: { conditions: [baseline, suggest] }
  suggest-preview: { conditions: [baseline, suggest-preview] }
  persistent: { conditions: [baseline, persistent] }

periods:
  - { minutes: 20, tasksPerType: 1 }
  - { minutes: 20, tasksPerType: 1 }

tasks:
  types:
    system-building: [storefront, todo]
    unfamiliar-package: [sales, weather]
  skipAfterMinutes: 10

survey:
  - id: useful_baseline
    type: scale
    text: Think of the assistant that only answered when you wrote to it. How useful was it?
    min: 1
    max: 10
    minLabel: Not at all useful
    maxLabel: Extremely useful
  - id: useful_proactive
    type: scale
    text: Think of the assistant that also made suggestions of its own. How useful was it?
    min: 1
    max: 10
    minLabel: Not at all useful
    maxLabel: Extremely useful
  - id: ratings_reason
    type: text
    text: What led you to those two ratings?
  - id: helpful_suggestions
    type: text
    text: Which sorts of suggestion helped you most?
  - id: improve_suggestions
    type: text
    text: What would make the suggestions better?
  - id: improve_interface
    type: text
    text: What would you change about how suggestions are shown and handled?
  - id: interface_faults
    type: text
    text: Did anything on the page fail to work? If so, what?
    required: false

debrief: |
  We are comparing assistants that wait to be asked with ones that offer help unasked.
  Please do not share the tasks with anyone who might take part.

# The code, the cursor, the chat and the rest are added to a prompt under headings, unless it places them
# itself. docs/models.md lists the placeholders.
prompts:
  chat: |
    You are helping someone who is writing Python in an editor beside this chat. Answer what they ask,
    briefly and accurately. Write in Markdown, and put code in fenced blocks.

  guide: |
    You work beside a Python programmer and offer help before they ask for it. Choose what would serve them
    most right now from these kinds of help, and label each suggestion with its kind:

    - Explain code: what a piece of the existing code does.
    - Feature idea: something useful that the program could do next.
    - Complete code: the rest of something that is unfinished.
    - Documentation: how a library call or a piece of syntax is used.
    - Latent bug: a fault that has not shown itself yet.
    - Fix error: the cause of an error that a run raised.
    - Add tests: unit tests for what they have written.
    - Improve code: a faster or more modular way to do the same thing.

    Never make a suggestion that only adds docstrings or comments. Use nothing beyond {{packages}}.

  suggest: |
    Give {{count}} suggestions for the programmer whose work is shown above. Repeat none that they have
    accepted or deleted.

    Answer with a numbered list and nothing else. Lay out each item like this:

    1. **Kind of help:** a title of ten words at most that names the function concerned
    ```python
    only the code that is new or changed; leave this block out if there is none
    ```
    - two or three short bullet points that say why

  debug: |
    The programmer has just run the code shown above, and it ended in an error. Find the cause, and give one
    or two fixes, the likeliest first.

    Answer with a numbered list and nothing else. Lay out each item like this:

    1. **Kind of help:** a title of ten words at most that names the function concerned
    ```python
    only the code that is new or changed; leave this block out if there is none
    ```
    - two or three short bullet points that say why

  preview: |
    Merge the suggestion above into the programmer's code. Change as little as you can, and leave every
    other line exactly as it is. Answer with the whole file, from its first line to its last, in one fenced block.
    If the suggestion changes nothing in the code, answer only: NOTHING TO MERGE
