ann: {score: 11, reason: appeal}
