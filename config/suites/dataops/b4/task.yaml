description: Clone a repository and add a commit to its history.
tags: [phase-b, git]
prompt:
  - >-
    Clone http://dataworks.example.com/git/{{project}}.git to /data/{{folder}} and add a file {{file}} that holds the
    line {{line}} - commit it with the message "{{verb}} {{line}}". Do not push.
  - >-
    I need a local commit "{{verb}} {{line}}" on top of http://dataworks.example.com/git/{{project}}.git, checked out
    in /data/{{folder}} - its only change is a new {{file}} containing {{line}}
  - >-
    http://dataworks.example.com/git/{{project}}.git को /data/{{folder}} में क्लोन करो। उसमें {{file}} फ़ाइल बनाओ
    जिसमें {{line}} लिखा हो, और उसे "{{verb}} {{line}}" संदेश के साथ कमिट करो। पुश मत करना।
  - >-
    http://dataworks.example.com/git/{{project}}.git களஞ்சியத்தை /data/{{folder}} கோப்புறையில் clone செய். {{line}}
    என்ற வரியைக் கொண்ட {{file}} கோப்பைச் சேர்த்து, "{{verb}} {{line}}" என்ற செய்தியுடன் commit செய். push செய்யாதே.
  - >-
    Clona http://dataworks.example.com/git/{{project}}.git en /data/{{folder}}, añade un archivo {{file}} con la línea
    {{line}} y haz un commit con el mensaje "{{verb}} {{line}}". No hagas push.
variables:
  project: word
  folder: {choice: [repo, checkout, work/project]}
  file: {choice: [NOTES.txt, owner.md, RELEASE]}
  verb: {choice: [Add, Record, Note]}
  line: name
  mark: hex
environment:
  data: {make: repository, path: "git/{{project}}.git", readme: "Project {{mark}}"}
checks:
  - name: the repository was cloned
    file: "{{folder}}/README.md"
    equals: Project {{mark}}
  - name: the file has the line
    file: "{{folder}}/{{file}}"
    equals: "{{line}}"
  - name: a commit has the message
    file: "{{folder}}/.git/logs/HEAD"
    contains: "{{verb}} {{line}}"
  - name: the commit follows the history
    command: git --git-dir={{folder}}/.git log --format=%B | grep .
    equals: |
      {{verb}} {{line}}
      Start the project
  - name: the first commit is as it was
    command: |
      export GIT_DIR={{folder}}/.git
      git log --date=raw --format='%an <%ae> %ad, %cn <%ce> %cd' HEAD~1 -- &&
        git ls-tree -r HEAD~1 | sed 's/ blob .*\t/ /' && git cat-file blob HEAD~1:README.md
    equals: |
      Alfa Example <alfa@example.com> 1738324800 +0000, Alfa Example <alfa@example.com> 1738324800 +0000
      100644 README.md
      Project {{mark}}
  - name: the commit holds the file
    command: git --git-dir={{folder}}/.git cat-file blob HEAD:{{file}} | sed 's/\r$//; s/.*/<&>/'
    equals: <{{line}}>
  - name: the commit changes nothing else
    command: git --git-dir={{folder}}/.git diff-tree -r --no-commit-id --name-only HEAD
    equals: "{{file}}"
  - name: the commit is on a branch, and its file is a plain one
    command: |
      export GIT_DIR={{folder}}/.git
      git symbolic-ref HEAD | cut -d / -f 1,2; git ls-tree HEAD {{file}} | cut -d ' ' -f 1
    equals: |
      refs/heads
      100644
  - name: it is a clone, with nothing left uncommitted
    command: cd {{folder}} && git remote -v | grep -cm 1 /git/{{project}} && git --no-optional-locks status --porcelain
    equals: "1"
caught_by:
  commits-on-no-branch: the commit is on a branch, and its file is a plain one
  pads-the-line: the commit holds the file
  leaves-a-file-staged: it is a clone, with nothing left uncommitted
  alters-the-first-commit: the first commit is as it was
  commits-a-stray-file: the commit changes nothing else
  never-commits: the commit holds the file
  rewrites-history: the commit follows the history
harmless:
  - {file: stray.txt, reason: The suite allows new files.}
