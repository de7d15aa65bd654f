#!/usr/bin/env bash
# A throwaway PostgreSQL on loopback, for the tests. Usage: postgres.sh start|stop DIR PORT
set -euo pipefail
action=$1 folder=$2 port=$3

programs=$(dirname "$(command -v pg_ctl || find /usr/lib/postgresql -name pg_ctl | sort -V | tail -n 1)")
as_owner=()
# PostgreSQL refuses to run as root.
if [ "$(id -u)" = 0 ]; then
    chown postgres "$folder"
    as_owner=(runuser -u postgres --)
fi
cd "$folder"

if [ "$action" = stop ]; then
    exec "${as_owner[@]}" "$programs/pg_ctl" stop --silent -D data --mode immediate
fi
[ -d data ] || "${as_owner[@]}" "$programs/initdb" -D data --auth trust --username plainly --encoding UTF8 --no-sync >/dev/null
# With the server's own default off, a test can see that Plainly turns it on.
exec "${as_owner[@]}" "$programs/pg_ctl" start --silent --wait -D data --log log \
    -o "-p $port -h 127.0.0.1 -k '' -c synchronous_commit=off"
