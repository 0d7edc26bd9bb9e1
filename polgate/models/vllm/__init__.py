"""Local weights through vLLM. Only `worker`, in a process of its own, imports it."""
