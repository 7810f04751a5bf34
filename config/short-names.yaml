# Short names for PROVIDER/MODEL-ID. They hold beside any shakedown.yaml, whose models of the same name win.
deepseek_r1: openrouter/deepseek/deepseek-r1
google_gemini_3_pro: openrouter/google/gemini-3.1-pro-preview
