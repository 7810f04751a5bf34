# The providers that need no configuration.
#   address_env       a variable that replaces base_url
#   provider          as under 'providers' in the configuration
#   apis              those in which it takes the calls of agents, beside the model's own
#   abilities         as a model in the configuration would say them
#   extra_body        goes under each model's own
#   send_output_cap   whether the server stops short of a model's own cap unless it is asked for that
#   known             the facts of models that model-facts.json lacks
openrouter:
  address_env: OPENROUTER_BASE_URL
  apis: [openai, openai-responses, anthropic]
  provider: {base_url: 'https://openrouter.ai/api/v1', api_key_env: OPENROUTER_API_KEY}
openai:
  address_env: OPENAI_BASE_URL
  apis: [openai, openai-responses]
  provider: {base_url: 'https://api.openai.com/v1', api_key_env: OPENAI_API_KEY}
  abilities: {vision: true, embeddings: text-embedding-3-small, transcription: gpt-transcribe}
anthropic:
  address_env: ANTHROPIC_BASE_URL
  apis: [anthropic, openai]
  provider: {base_url: 'https://api.anthropic.com', api_key_env: ANTHROPIC_API_KEY, api: anthropic}
  abilities: {vision: true}
gemini:
  address_env: GEMINI_BASE_URL
  apis: [openai, gemini]
  provider: {base_url: 'https://generativelanguage.googleapis.com/v1beta/openai', api_key_env: GEMINI_API_KEY}
deepseek:
  address_env: DEEPSEEK_BASE_URL
  provider: {base_url: 'https://api.deepseek.com', api_key_env: DEEPSEEK_API_KEY}
  send_output_cap: true
mistral:
  address_env: MISTRAL_BASE_URL
  provider: {base_url: 'https://api.mistral.ai/v1', api_key_env: MISTRAL_API_KEY}
  extra_body: {stream_options: null}    # it refuses fields that it does not know, and reports usage unasked
groq:
  address_env: GROQ_BASE_URL
  apis: [openai, openai-responses]
  provider: {base_url: 'https://api.groq.com/openai/v1', api_key_env: GROQ_API_KEY, max_tokens_field: max_completion_tokens}
xai:
  address_env: XAI_BASE_URL
  apis: [openai, openai-responses]
  provider: {base_url: 'https://api.x.ai/v1', api_key_env: XAI_API_KEY}
ollama:
  address_env: OLLAMA_HOST
  apis: [openai, openai-responses, anthropic]
  provider: {base_url: 127.0.0.1}
aiproxy:                                # the two proxies pass no audio on
  address_env: AIPROXY_BASE_URL
  provider: {base_url: 'https://aiproxy.sanand.workers.dev/openai/v1', api_key_env: AIPROXY_TOKEN, stream: false}
  abilities: {vision: true, embeddings: text-embedding-3-small}
  known:                                # it charges at a rate of its own
    gpt-4o-mini: {price: {input: 3, output: 6}, output_cap: 16384, context_window: 128000}
aipipe:
  address_env: AIPIPE_BASE_URL
  provider: {base_url: 'https://aipipe.org/openai/v1', api_key_env: AIPIPE_TOKEN, stream: false}
  abilities: {vision: true, embeddings: text-embedding-3-small}
  known:
    gpt-4o-mini: {price: {input: 0.15, output: 0.6}, output_cap: 16384, context_window: 128000}
