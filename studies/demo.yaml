format: 1
id: demo
title: A five-minute tour
description: Two small tasks beside an assistant with Suggest and Preview.

consent: |
  This tour shows what a participant sees: two small Python tasks beside an assistant that offers help without being asked.

  As in a real study, this server records what you do on the page, each change to the code included. If a model
  is connected, your code and messages are sent to it.

instructions: |
  - **Run** shows your program's output under the editor.
  - **Submit** hands the task in and opens the next one. **Skip** moves on without finishing.

conditions:
  suggest-preview:
    label: Suggest and Preview
    instructions: |
      Four things to try:

      1. Stop typing for five seconds, and suggestions appear. Click one to open it.
      2. Press **Preview** to see it worked into your code, then **Accept changes**. One undo takes it back.
      3. Run code that raises an error, and the assistant offers a fix at once.
      4. Ask a question in the chat, or press **Suggest**.

      The assistant sees your code but not the task, and it can be wrong.
    assistant:
      chat: { seesCode: true }
      suggestions: { count: 3, idleSeconds: 5, cooldownSeconds: 20 }
      preview: true

arms:
  tour: { conditions: [suggest-preview] }

periods:
  - { minutes: 5, tasksPerType: 2 }

tasks:
  types:
    small: [grade-book, word-count]
  order: fixed
  skipAfterMinutes: 0

debrief: |
  That was one condition. A study compares several, and the console at `/admin` is where you design one.

# The home page links here, so a visitor can spend only a little.
limits:
  callsPerParticipant: 60
  callsPerStudy: 2000
  tokensPerStudy: 2000000
