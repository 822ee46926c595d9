# Kingfisher's own rules know the keys of some 400 services by their shape. These add what chats
# and logs hold besides: a value that only the words before it show to be secret, and a key that
# was cut short. The first group is the secret. `text/secrets.py` drops placeholders and code.
rules:
  - id: amem.assigned
    name: A value assigned to a name such as DB_PASSWORD or "api_key"
    pattern: >-
      (?i)(?:pass(?:word|wd|phrase|code)|(?:\b|_)(?:pass|pwd?|pin)|_key|secret|token|credentials?|(?:api|access|auth|secret|private|signing|encryption|license|master|account|app|service)[_. -]?key(?:[_-]?base)?|passwort|mot\ de\ passe)\\?["'`*]{0,2}\]?[\ \t]*(?::\ ?\w{3,8}\ ?=|:=|=>|[:=])[\ \t]*(?:\*\*[\ \t]*)?(\\?"[^"\r\n]{4,200}"|'[^'\r\n]{4,200}'|[^\s"'=][^\s"']{3,})
    confidence: medium
  - id: amem.option
    name: A command's option
    pattern: >-
      (?i)(?:--[a-z-]{0,20}(?:password|passwd|passphrase|secret|token|api-?key)[\ \t]+|sshpass\ -p\ ?|docker\ login\ [^\r\n]{0,60}?-p\ |aws_secret_access_key\ )(\\?"[^"\r\n]{4,200}"|'[^'\r\n]{4,200}'|[^\s"'-][^\s"']{3,})
    confidence: medium
  - id: amem.sql
    name: A password in SQL
    pattern: >-
      (?i)(?:identified\ by|(?:with|encrypted|login)\ password)\ ('[^'\r\n]{4,200}')
    confidence: medium
  - id: amem.mysql
    name: The password joined to mysql's -p
    pattern: >-
      \b(?:mysql|mysqldump|mariadb)[^\r\n]{0,80}?\ -p([^\s]{4,})
    confidence: medium
  - id: amem.curl
    name: curl's user and password
    pattern: >-
      \bcurl\ [^\r\n]{0,120}?(?:-u|--user)\ ["']?[^\s:]{1,60}:([^\s"']{4,})
    confidence: medium
  - id: amem.argument
    name: The second of two arguments, or the text of an element
    pattern: >-
      (?i)(?:password|secret|token|api_?key)(?:["'],\ ?|>)("[^"\r\n]{4,200}"|'[^'\r\n]{4,200}'|[^\s"'<>]{4,200}</)
    confidence: medium
  - id: amem.told
    name: A password told in a sentence
    pattern: >-
      (?i)(?:pass(?:word|phrase|code)|api\ key|token|secret\ key|\bpin(?:\ code|\ number)?)(?:(?:\ (?:for|to|of|on)(?:\ [^\s]{1,30}){1,4}?)?\ (?:is|was|to)(?:\ now)?:?\ |:\ ?\r?\n)("[^"\r\n]{4,200}"|[^\s]{4,})
    confidence: medium
  - id: amem.beside
    name: A password right after that word
    pattern: >-
      (?i)\bpassword\ ([a-z!-/:-@]{0,40}[0-9][^\s]{0,40})
    confidence: medium
  - id: amem.told-in-korean
    name: A password told in Korean
    pattern: >-
      (?:비밀번호|비밀\ 번호|비번|패스워드|암호|토큰|(?i:api)\ ?키)(?:는|은|가|이|를|을)?[\ :=]{1,3}([!-~]{4,})
    confidence: medium
  - id: amem.header
    name: An Authorization header
    pattern: >-
      (?i)(?:authorization\\?["']?[:=]\ ?\\?["']?(?:basic|token|bot)|bearer)\ +([a-z0-9._~+/=-]{8,})
    confidence: medium
  - id: amem.address
    name: The password in an address
    pattern: >-
      ://[^\s:/@]{0,100}:([^\s/]{3,200})@[A-Za-z0-9\[]
    confidence: medium
  - id: amem.prefixed
    name: A key with a well-known prefix, whole or not
    pattern: >-
      \b((?:gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_(?:live|test)_|hf_|gsk_|xai-|xox[abeprs]-|npm_|pypi-Ag|AIza|AKIA|ASIA|ya29\.)[A-Za-z0-9_-]{16,})
    confidence: medium
  - id: amem.jwt
    name: A JSON Web Token
    pattern: >-
      \b(eyJ[A-Za-z0-9_-]{10,}\.[A-Za-z0-9_.-]{10,})
    confidence: medium
  - id: amem.private-key
    name: A private key, whole or not
    pattern: >-
      -----BEGIN[A-Z0-9\ ]{0,30}PRIVATE\ KEY(?:\ BLOCK)?-----(?:\s|\\n)*([A-Za-z0-9+/=\\]{16,}(?:\s+[A-Za-z0-9+/=\\]{16,})*(?:\n[A-Za-z0-9+/=]+)?)
    confidence: medium
