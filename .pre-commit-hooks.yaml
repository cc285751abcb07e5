- id: windrow-check
  name: windrow check
  description: Finds waste in Hive and Spark SQL jobs.
  entry: bin/windrow check
  language: script
  files: \.(sql|hql|q|ddl|sh|bash|ksh|zsh)$
  # One process reads all files on all cores, and sees the DDL among them.
  require_serial: true
