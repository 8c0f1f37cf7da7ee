ann: {adjust: +1, comment: Tidy code}
