"""Reading and writing the files that spreadsheets save. It knows no database."""
