- id: plainly
  name: plainly check
  description: Fails when a document misses a readability target in plainly.toml
  # Needs `plainly` on the path.
  entry: plainly check
  language: system
  files: (?i)\.(md|markdown|mdx|html?|docx)$
  require_serial: true
