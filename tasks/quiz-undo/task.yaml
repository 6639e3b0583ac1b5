format: 1
title: Undo for a quiz
