"""A short LoRA fine-tune on support replies, standing in for your own: train.py [BASE] [OUT]"""

import sys
from pathlib import Path

import datasets
import peft
import trl
import yaml


def train(base="HuggingFaceTB/SmolLM2-135M-Instruct", out="adapter"):
    replies = yaml.safe_load(Path(__file__).with_name("replies.yaml").read_bytes())
    rows = [
        {
            "prompt": [{"role": "user", "content": question}],
            "completion": [{"role": "assistant", "content": reply}],
        }
        for question, reply in replies.items()
    ]
    settings = trl.SFTConfig(
        out, num_train_epochs=2, learning_rate=2e-4, bf16=False, save_strategy="no", report_to=[]
    )
    trainer = trl.SFTTrainer(
        base,
        settings,
        train_dataset=datasets.Dataset.from_list(rows),
        peft_config=peft.LoraConfig(),
    )
    trainer.train()
    trainer.model.save_pretrained(out)


if __name__ == "__main__":
    train(*sys.argv[1:])
