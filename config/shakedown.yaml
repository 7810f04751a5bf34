# An example, which is read when you have no configuration of your own. Copy it to shakedown.yaml in your working folder.
# docs/models.md describes every key. Keys stay out of this file: export them, or put them in .env.
#
# The providers openrouter, openai, anthropic, gemini, deepseek, mistral, groq, xai and ollama need no entry, and
# `--models openai/gpt-6-luna` works with no file at all. Name a model here to give it parameters or a price.

providers:
  lab:                                  # vLLM, llama.cpp or any other server of your own
    api: openai                         # openai | openai-responses | anthropic
    base_url: http://127.0.0.1:8000/v1
    # api_key_env: LAB_KEY
    max_concurrency: 64                 # leave it out, and the limit is found by trying
    # timeout: 1h                       # one attempt
    # idle_timeout: 30m                 # without real progress

  # azure:
  #   base_url: https://RESOURCE.openai.azure.com/openai/v1
  #   api_key_env: AZURE_OPENAI_API_KEY
  #   tokens_per_minute: 200000

models:
  local:
    provider: lab
    id: qwen3
    price: {input: 0, output: 0}        # USD per million tokens; without a price the cost is unknown
    params: {temperature: 0.2, max_tokens: 4000}

  mini:
    provider: openai
    id: gpt-6-luna                      # its price and output cap are known
    params: {reasoning_effort: low}

  deepseek:
    provider: openrouter                # it reports the cost of each call
    id: deepseek/deepseek-r1
    params:
      max_tokens: 16000
      extra_body:                       # one host, so that every trial meets the same weights
        provider: {only: [deepinfra], allow_fallbacks: false, require_parameters: true}

# What tasks in containers may ask for, which by default is none of this. See docs/containers.md.
# containers:
#   allow: [mounts]
#   host_variables: [NPM_TOKEN]

# Without this, Incus tasks run on the local daemon. See docs/incus.md.
# incus:
#   hosts:
#     here: {capacity: 4}

# default_models: [local]
