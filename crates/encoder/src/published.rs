//! The encoders that Plainly knows, each at one revision.

pub struct Published {
    /// Its name on the Hugging Face hub.
    pub name: &'static str,
    pub revision: &'static str,
    pub files: &'static [File],
    /// The first values of its first layer's last bias, which tell it from other models of the same shape.
    pub mark: [f32; 3],
    /// How many of its layers make a text's state. More add time and little accuracy.
    pub layers_used: usize,
}

impl Published {
    pub fn for_language(code: &str) -> &'static Published {
        if code == "en" { &ROBERTA } else { &XLM_ROBERTA }
    }

    /// Without its publisher.
    pub fn short_name(&self) -> &'static str {
        self.name.split_once('/').map_or(self.name, |(_, name)| name)
    }
}

pub struct File {
    pub name: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

pub(crate) const CONFIG: &str = "config.json";
pub(crate) const TOKENIZER: &str = "tokenizer.json";
pub(crate) const WEIGHTS: &str = "model.safetensors";

const fn file(name: &'static str, bytes: u64, sha256: &'static str) -> File {
    File { name, bytes, sha256 }
}

pub static ROBERTA: Published = Published {
    name: "FacebookAI/roberta-base",
    revision: "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    files: &[
        file(CONFIG, 481, "ef0185e2aae6e06c5f105a285006952c340e20c7dbf43c86ec82601b13fc45e9"),
        file(TOKENIZER, 1_355_863, "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e"),
        file(WEIGHTS, 498_818_054, "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81"),
    ],
    mark: [-0.092_712, -0.024_750, 0.014_381],
    layers_used: 8,
};

pub static XLM_ROBERTA: Published = Published {
    name: "FacebookAI/xlm-roberta-base",
    revision: "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    files: &[
        file(CONFIG, 615, "d66ed8cd4f2a93b358c245e50736fa389ed4f35c0bae7aad0b32abb20c62b579"),
        file(TOKENIZER, 9_096_718, "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c"),
        file(WEIGHTS, 1_115_567_652, "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb"),
    ],
    mark: [0.014_130, 0.045_898, -0.042_664],
    layers_used: 4,
};

pub static MINILM: Published = Published {
    name: "sentence-transformers/all-MiniLM-L6-v2",
    revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    files: &[
        file(CONFIG, 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"),
        file(TOKENIZER, 466_247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"),
        file(WEIGHTS, 90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
    ],
    mark: [-0.111_382, -0.145_425, -0.031_621],
    layers_used: 6,
};
