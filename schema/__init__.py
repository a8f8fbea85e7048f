"""The database: table definitions, files, transactions, connections and SQL steps."""
