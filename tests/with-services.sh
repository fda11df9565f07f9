#!/usr/bin/env bash
# Runs a command against throw-away PostgreSQL, Redis and OpenSearch servers on loopback.
# Needs Debian's postgresql and redis-server, and micromamba to fetch OpenSearch once.
set -euo pipefail

opensearch_prefix=${OPENSEARCH_PREFIX:-/var/tmp/citarium-opensearch-$UID}
opensearch=$opensearch_prefix/libexec/opensearch
postgres=$(find /usr/lib/postgresql -name initdb -printf '%h\n' | sort -V | tail -n 1)

if [ ! -d "$opensearch/plugins" ]; then
  micromamba create --yes --quiet --prefix "$opensearch_prefix" --channel conda-forge opensearch=3.5
  mkdir -p "$opensearch/plugins"
fi

scratch=$(mktemp -d)
servers=()
stop() {
  kill -INT "${servers[@]}" 2>/dev/null || true
  kill "${servers[@]}" 2>/dev/null || true
  wait
  rm -rf "$scratch"
}
trap stop EXIT

cp -rL "$opensearch/config" "$scratch/config"
mkdir "$scratch/logs"
sed -i "s|logs/|$scratch/logs/|; s|=data\$|=$scratch|" "$scratch/config/jvm.options"
unprivileged=(env --chdir="$scratch")
if [ "$UID" = 0 ]; then # PostgreSQL and OpenSearch refuse to run as root
  chown -R nobody "$scratch"
  unprivileged+=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
fi

start() {
  "${unprivileged[@]}" "$@" >>"$scratch/servers.log" 2>&1 &
  servers+=($!)
}

await() {
  for _ in $(seq 360); do
    "$@" >/dev/null 2>&1 && return
    sleep 0.5
  done
  cat "$scratch/servers.log" >&2
  return 1
}

read -r postgres_port redis_port http_port transport_port < <(python3 -c '
import socket
print(*(server.getsockname()[1] for server in [socket.create_server(("127.0.0.1", 0)) for _ in range(4)]))')

start env OPENSEARCH_JAVA_HOME="$opensearch_prefix/lib/jvm" OPENSEARCH_PATH_CONF="$scratch/config" \
  OPENSEARCH_JAVA_OPTS="-Xms1g -Xmx1g" "$opensearch/bin/opensearch" \
  -Ediscovery.type=single-node -Enetwork.host=127.0.0.1 -Ehttp.port="$http_port" -Etransport.port="$transport_port" \
  -Ecluster.routing.allocation.disk.threshold_enabled=false -Epath.data="$scratch/index" -Epath.logs="$scratch/logs"
start redis-server --bind 127.0.0.1 --port "$redis_port" --save ""
"${unprivileged[@]}" "$postgres/initdb" --username=citarium --auth=trust --encoding=UTF8 --locale=C.UTF-8 --no-sync \
  "$scratch/database" >/dev/null
start "$postgres/postgres" -D "$scratch/database" -h 127.0.0.1 -p "$postgres_port" -k "$scratch"

await "$postgres/createdb" --host=127.0.0.1 --port="$postgres_port" --username=citarium citarium
await redis-cli -p "$redis_port" ping
await curl --fail "http://127.0.0.1:$http_port/_cluster/health?wait_for_status=yellow"

export DATABASE_URL=postgres://citarium@127.0.0.1:$postgres_port/citarium
export ELASTICSEARCH_URL=http://127.0.0.1:$http_port
export CELERY_BROKER_URL=redis://127.0.0.1:$redis_port/0
"$@"
