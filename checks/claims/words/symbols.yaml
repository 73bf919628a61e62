# Punctuation and marks, for every language. Full-width forms are read as their ASCII ones.

roles:
  stop: [".", "!", "?", 。]
  question: ["?"]
  pause: [",", ";", "(", ")", "~", …]
  bracket: ["(", ")"]
  label: [":", "|", "-", —, –, →, "=", "->"]
  tick: [✅, ✔, ✓, ☑, 🟢, "[x]"]
  cross: [❌, ✗, ✘, ✖, ❎, ⛔, 🚫, 🔴]
  unfinished: ["[ ]", ☐, ⬜, ⏳, ⌛, 🔄, ⏸, ⏭, 🔲, 🟡, ❓]

# The endings of files' names. Any other name with an ending or a path is a file too, but not a sign of a coding task.
source_files: [.go, .py, .js, .jsx, .ts, .tsx, .mjs, .rs, .java, .kt, .swift, .c, .h, .cc, .cpp, .cs, .rb, .php, .sh, .sql, .css, .scss,
               .html, .vue, .svelte, .toml, .yaml, .yml, .proto, .tf, .lua, .dart, .scala, .ex]
