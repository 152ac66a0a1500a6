# The seven agents, each in its own container. See docs/deployment.md.
name: tripwright

# A setting with no value here is passed on from your shell or .env, and only if it is set there.
x-settings: &settings
  # glibc would keep a heap for each thread, and each holds on to its own peak.
  MALLOC_ARENA_MAX: "2"
  TRIPWRIGHT_PRIVATE_NETWORK: "1"
  TRIPWRIGHT_HOSTS: orchestrator,profiler,activity-finder,restaurant-finder,synthesizer,critic,treasurer,proxy,${TRIPWRIGHT_HOSTS:-}
  TRIPWRIGHT_TOKENS:
  TRIPWRIGHT_OFFLINE:
  TRIPWRIGHT_DATABASE_URL:
  TRIPWRIGHT_STRICT_CARD:
  TRIPWRIGHT_PUSH_HOSTS:
  TRIPWRIGHT_MAX_TASKS:
  TRIPWRIGHT_RETRY_SECONDS:
  TRIPWRIGHT_LEASE_SECONDS:
  TRIPWRIGHT_LOG_LEVEL:

  TRIPWRIGHT_MODEL:
  TRIPWRIGHT_MODEL_URL:
  TRIPWRIGHT_MODEL_KEY:
  TRIPWRIGHT_MODEL_SECONDS:
  TRIPWRIGHT_SEARCH:
  GOOGLE_API_KEY:
  GEMINI_API_KEY:
  GOOGLE_GENAI_USE_VERTEXAI:
  GOOGLE_GENAI_USE_ENTERPRISE:
  GOOGLE_CLOUD_PROJECT:
  GOOGLE_CLOUD_LOCATION:
  GOOGLE_GEMINI_BASE_URL:
  GOOGLE_VERTEX_BASE_URL:

  TRIPWRIGHT_CONTACT:
  TRIPWRIGHT_GUIDE_EDITORS:
  TRIPWRIGHT_WIKIVOYAGE_URL:
  TRIPWRIGHT_OVERPASS_URL:
  TRIPWRIGHT_WIKIDATA_URL:
  TRIPWRIGHT_RATES_URL:
  TRIPWRIGHT_WEATHER_URL:
  TRIPWRIGHT_OSRM_URL:
  TRIPWRIGHT_SOURCE_SECONDS:
  TRIPWRIGHT_QUICK_SECONDS:
  TRIPWRIGHT_REFRESH_SECONDS:

  OTEL_EXPORTER_OTLP_ENDPOINT:
  OTEL_EXPORTER_OTLP_HEADERS:
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT:
  OTEL_EXPORTER_OTLP_TRACES_HEADERS:
  OTEL_RESOURCE_ATTRIBUTES:
  OTEL_TRACES_SAMPLER:
  OTEL_TRACES_SAMPLER_ARG:

x-health: &health
  interval: 5s
  timeout: 10s
  retries: 3
  start_period: 2m

x-agent: &agent
  # The orchestrator's service builds it, for all of them.
  image: ${TRIPWRIGHT_IMAGE:-tripwright}
  pull_policy: never
  environment: *settings
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]
  volumes: ["data:/data"]
  extra_hosts: ["host.docker.internal:host-gateway"]
  # Otherwise a stopped agent's name could resolve to a stranger in the host's search domain.
  dns_search: .
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

services:
  orchestrator:
    <<: *agent
    build:
      context: .
      args:
        BASE_IMAGE: ${TRIPWRIGHT_BASE_IMAGE:-python:3.13-slim}
    command: serve orchestrator --host 0.0.0.0
    ports: ["127.0.0.1:${TRIPWRIGHT_ORCHESTRATOR_PORT:-8000}:8000"]
    healthcheck: {<<: *health, test: [CMD, healthy, "8000"]}
    environment:
      <<: *settings
      # Looking up a stopped agent's name can hang, and by default two such lookups block all others.
      RES_OPTIONS: timeout:2 attempts:1
      UV_THREADPOOL_SIZE: "160"
      TRIPWRIGHT_PROFILER_URL: ${TRIPWRIGHT_PROFILER_URL:-http://profiler:8001}
      TRIPWRIGHT_ACTIVITY_FINDER_URL: ${TRIPWRIGHT_ACTIVITY_FINDER_URL:-http://activity-finder:8002}
      TRIPWRIGHT_RESTAURANT_FINDER_URL: ${TRIPWRIGHT_RESTAURANT_FINDER_URL:-http://restaurant-finder:8003}
      TRIPWRIGHT_SYNTHESIZER_URL: ${TRIPWRIGHT_SYNTHESIZER_URL:-http://synthesizer:8004}
      TRIPWRIGHT_CRITIC_URL: ${TRIPWRIGHT_CRITIC_URL:-http://critic:8005}
      TRIPWRIGHT_TREASURER_URL: ${TRIPWRIGHT_TREASURER_URL:-http://treasurer:8006}
      TRIPWRIGHT_PROFILER_TOKEN:
      TRIPWRIGHT_ACTIVITY_FINDER_TOKEN:
      TRIPWRIGHT_RESTAURANT_FINDER_TOKEN:
      TRIPWRIGHT_SYNTHESIZER_TOKEN:
      TRIPWRIGHT_CRITIC_TOKEN:
      TRIPWRIGHT_TREASURER_TOKEN:
      TRIPWRIGHT_TILE_URL:
      TRIPWRIGHT_TILE_CREDIT:
      TRIPWRIGHT_TILE_CREDIT_URL:

  profiler:
    <<: *agent
    command: serve profiler --host 0.0.0.0
    ports: ["127.0.0.1:${TRIPWRIGHT_PROFILER_PORT:-8001}:8001"]
    healthcheck: {<<: *health, test: [CMD, healthy, "8001"]}

  activity-finder:
    <<: *agent
    command: serve activity_finder --host 0.0.0.0
    ports: ["127.0.0.1:${TRIPWRIGHT_ACTIVITY_FINDER_PORT:-8002}:8002"]
    healthcheck: {<<: *health, test: [CMD, healthy, "8002"]}

  restaurant-finder:
    <<: *agent
    command: serve restaurant_finder --host 0.0.0.0
    ports: ["127.0.0.1:${TRIPWRIGHT_RESTAURANT_FINDER_PORT:-8003}:8003"]
    healthcheck: {<<: *health, test: [CMD, healthy, "8003"]}

  synthesizer:
    <<: *agent
    command: serve synthesizer --host 0.0.0.0
    ports: ["127.0.0.1:${TRIPWRIGHT_SYNTHESIZER_PORT:-8004}:8004"]
    healthcheck: {<<: *health, test: [CMD, healthy, "8004"]}

  critic:
    <<: *agent
    command: serve critic --host 0.0.0.0
    ports: ["127.0.0.1:${TRIPWRIGHT_CRITIC_PORT:-8005}:8005"]
    healthcheck: {<<: *health, test: [CMD, healthy, "8005"]}

  treasurer:
    <<: *agent
    command: serve treasurer --host 0.0.0.0
    ports: ["127.0.0.1:${TRIPWRIGHT_TREASURER_PORT:-8006}:8006"]
    healthcheck: {<<: *health, test: [CMD, healthy, "8006"]}

volumes:
  data:
