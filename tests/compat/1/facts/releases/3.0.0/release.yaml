draft: true
previous: 2.0.0
