# This page of the manual is about lessons, and holds none.
ignore: [docs/lessons.md]
rules:
  # The sample plan is about some other project, so none of this one's skills fits it.
  unmatched-tasks: off
