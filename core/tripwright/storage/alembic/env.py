"""Alembic's entry point, for the migrations of any part. `database.py` supplies the rest."""

from alembic import context

context.configure(**context.config.attributes, transactional_ddl=True)
with context.begin_transaction():
    context.run_migrations()
