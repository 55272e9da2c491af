draft: true
previous: 1.1.1
