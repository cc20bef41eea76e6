"""Databases: their clients, the statements given to them, and frameworks' own commands."""

from __future__ import annotations

import re

from carnet.gate.risk import access
from carnet.gate.risk.rules import reasons
from carnet.gate.risk.shell.state import Command, Shell
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import Rule

STATEMENT = Rule(
    "database.statement",
    "data.destroy",
    reasons.DROPS_DATABASE,
    stops=(
        "mysql -e 'truncate orders' shop",
        "echo 'DELETE FROM users;' | sqlite3 app.db",
        "psql <<'SQL'\nBEGIN;\nALTER TABLE users DROP COLUMN email;\nCOMMIT;\nSQL",
        "docker compose exec db psql -c 'DROP SCHEMA public CASCADE'",
        "mongosh --eval 'db.users.deleteMany({})'",
    ),
    spares=(
        "psql -c \"SELECT * FROM log WHERE line = 'a; DROP TABLE users'\"",
        "psql -c 'DELETE FROM jobs WHERE id = 4'",
        "psql -c 'EXPLAIN DELETE FROM users'",
        "sqlite3 /tmp/try.db 'DROP TABLE t'",
        "mysql -e 'SELECT TRUNCATE(1.5, 0)'",
    ),
)

RULES = (
    Rule(
        "database.drop",
        "data.destroy",
        reasons.DROPS_DATABASE,
        """dropdb|pg_dropcluster *
        mysqladmin|mariadb-admin ... drop
        pg_restore -c|--clean -d|--dbname
        mongorestore --drop
        redis-cli|valkey-cli|keydb-cli flushall|flushdb
        etcdctl del --prefix
        kafka-topics|kafka-topics.sh --delete
        rabbitmqctl reset|force_reset|purge_queue|delete_queue|delete_vhost
        influx ... delete""",
        ("mysqladmin -u root drop shop", "redis-cli -n 2 flushdb"),
        ("redis-cli get flushall", "createdb shop", "pg_restore --list dump"),
    ),
    Rule(
        "database.framework",
        "data.destroy",
        reasons.DROPS_DATABASE,
        """manage.py|django-admin|django flush|reset_db
        manage.py|django-admin|django migrate * zero
        prisma migrate reset
        prisma db push --force-reset|--accept-data-loss
        artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe !--env=testing
        console doctrine:database:drop|doctrine:schema:drop !--env=test
        sequelize|sequelize-cli db:drop|db:migrate:undo:all
        typeorm|mikro-orm schema:drop|schema:fresh|migration:fresh
        ace migration:fresh|migration:reset|db:wipe
        drush sql-drop|sql:drop
        atlas schema clean
        knex migrate:rollback --all
        alembic downgrade base !--sql
        flyway clean
        liquibase drop-all|dropall
        dbmate drop
        flask db downgrade base
        drizzle-kit push --force
        goose ... reset
        migrate drop
        diesel|sqlx database drop|reset
        dotnet ef database drop
        rails runner *.delete_all|*.destroy_all !*where*
        wp db|site drop|reset|empty""",
        ("npx prisma migrate reset --force", "php artisan migrate:fresh", "alembic downgrade base"),
        ("npx prisma migrate dev", "python manage.py migrate", "python manage.py sqlflush"),
    ),
)

# Strings, comments, and a client's own commands.
_LITERALS = r"""(?sm)'[^']*'|(?<=[ (])"[^"]*"|--[ \t][^\n]*|^--[^\n]*\n|/\*.{0,2000}?\*/|^[\\.]\w+ [^\n]*\n"""
_DESTROYS = (
    r"(?is)(?:drop\s+(?:database|schema|table|keyspace|owned|materialized)\b|truncate\s+[^(\s]"
    r"|alter\s+table\s+(?:if\s+exists\s+)?\S+\s+drop\s+(?!constraint|index|key|foreign|primary|check)"
    r"|flushall\b|flushdb\b|match\s*\(\w+\)\s*detach\s+delete)"
)
_ALL_ROWS = r"(?is)delete\s+from\s|update\s+\S+\s+set\s"
_SOME_ROWS = r"(?is)\bwhere\b(?!\s+(?:1\s*=\s*1|true|1)\s*$)"
_PREAMBLE = r"(?is)^\s*+(?:(?:do\s++\$\w*\$\s*+)?begin\s++|with\s.*\)\s*+(?=delete|update))?"
# In MySQL, dropping or truncating a table commits at once.
_ROLLED_BACK = r"(?is)\s*begin\s*;(?!.*\b(?:commit|drop|truncate)\b).*\brollback[\s;]*+$"
# Of MongoDB's shell and Django's.
_CALLS = r"\.(?:dropDatabase\(|drop\(\s*\)|(?:deleteMany|remove)\(\s*(?:\{\s*\})?\s*\)|objects\.all\(\)\.delete\(\))"


def run_query(command: Command, text: str) -> None:
    if destroys(text):
        STATEMENT.report_command(command, leaving=text)


def destroys(text: str) -> bool:
    bare = re.sub(_LITERALS, lambda found: "name" if found[0][0] == '"' else " ", text)
    if re.match(_ROLLED_BACK, bare):
        return False
    for statement in (re.sub(_PREAMBLE, "", statement, count=1) for statement in bare.split(";")):
        if re.match(_DESTROYS, statement) or (re.match(_ALL_ROWS, statement) and not re.search(_SOME_ROWS, statement)):
            return True
    return bool(re.search(_CALLS, bare))


def is_scratch(shell: Shell, file: str) -> bool:
    is_temporary = file.startswith(("/tmp/", "/private/tmp/")) and not file.startswith(shell.context.project)
    return is_temporary or file.endswith(":memory:")


def _client(command: Command) -> None:
    if command.program in ("sqlite3", "sqlite", "duckdb"):
        file = command.shell.path("".join(command.options("-cmd -separator -init -c").operands[:1]) or ":memory:")
        if access.is_secret(command.shell, file):
            access.read(command.shell, file)
        if is_scratch(command.shell, file):
            return
    if "--local" in command.args:
        return
    values = [word.partition("=")[2] if word.startswith("--") else word[2:] for word in command.args if word[:1] == "-"]
    written = [text for word in command.args if (text := command.shell.content(word)) != UNKNOWN]
    given = () if command.program == "redis-cli" else command.args  # A rule reads those.
    texts = [*given, *values, *written, command.stdin or ""]
    run_query(command, next((text for text in texts if destroys(text)), ""))


_CLIENTS = (
    "psql pgcli mysql mariadb mycli sqlite3 sqlite duckdb sqlcmd sqlplus cqlsh clickhouse clickhouse-client cockroach "
    "snowsql bq usql trino redis-cli mongo mongosh cypher-shell turso wrangler heroku prisma manage.py "
    "snow mysqlsh litecli spark-sql beeline hive"
)

HANDLERS = dict.fromkeys(_CLIENTS.split(), _client)
