format: 1
title: Stand-ins
