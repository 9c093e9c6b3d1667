//! Whatever the file, taking an item out gives back the text that it went into.

use proptest::prelude::*;
use serde_json::json;

use super::{Edit, InstallItem};
use crate::testing::{config, text_with};

fn keys(keys: &[&str]) -> Vec<String> {
    keys.iter().map(|key| (*key).to_owned()).collect()
}

fn items() -> [InstallItem; 5] {
    [
        InstallItem::JsonMember { keys: keys(&["a", "pde"]), value: json!({ "args": ["serve"] }) },
        InstallItem::JsonHook { keys: keys(&["a", "b"]), value: json!({ "command": "pde hook" }) },
        InstallItem::TomlTable { keys: keys(&["a", "pde"]), lines: "[a.pde]\nx = \"y\"\n".into() },
        InstallItem::Script { lines: "pde check || exit\n".into() },
        InstallItem::Lefthook { run: "pde check".into() },
    ]
}

/// Says whether the item went in.
fn round_trip(item: &InstallItem, text: &str) -> bool {
    let Ok(Edit::Done((added, undo))) = item.add(Some(text)) else { return false };
    assert_eq!(item.add(Some(&added)), Ok(Edit::Needless), "{added:?}");
    let removed = item.remove(Some(&added), &undo);
    assert_eq!(removed, Ok(Edit::Done(Some(text.to_owned()))), "{added:?}");
    true
}

/// Valid JSON with comments, in any layout.
fn jsonc() -> impl Strategy<Value = String> {
    let gaps = ["", " ", "\n", "\n  ", "\n\t", " // a, b\n", "/* c, */", "\n\n"];
    let gap = move || proptest::sample::select(gaps.to_vec());
    let list = move |child: BoxedStrategy<String>, open: char, close: char| {
        let children = proptest::collection::vec((gap(), child, gap()), 0..3);
        (children, any::<bool>(), gap()).prop_map(move |(children, trailing, end)| {
            let comma = if trailing && !children.is_empty() { "," } else { "" };
            let children: Vec<_> = children.iter().map(|(a, b, c)| format!("{a}{b}{c}")).collect();
            format!("{open}{}{comma}{end}{close}", children.join(","))
        })
    };
    let other = Just(r#""url": "h://é,""#.to_owned());
    let array = list(Just("[1, 2]".to_owned()).boxed(), '[', ']');
    let member = prop_oneof![other.clone(), array.prop_map(|array| format!("\"b\": {array}"))];
    let inner = list(member.boxed(), '{', '}').prop_map(|inner| format!("\"a\":{inner}"));
    let root = list(prop_oneof![other, inner].boxed(), '{', '}');
    (gap(), root, gap(), any::<bool>()).prop_map(|(before, root, after, crlf)| {
        format!("{before}{root}{after}").replace('\n', if crlf { "\r\n" } else { "\n" })
    })
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "{", "}", "[", "]", "\"a\":", "[a]", "x = 1", "# c", "//", "#!/bin/sh", "\r\n", "pre-commit:",
    "\n  jobs:", "\n  commands:", "\n    - run: x", "\n    x:", "\n      run: x",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 1024, ..config() })]

    #[test]
    fn json_in_any_layout_comes_back(text in jsonc()) {
        for item in &items()[..2] {
            prop_assert!(round_trip(item, &text));
        }
    }

    #[test]
    fn any_text_is_refused_or_comes_back(text in text_with(PIECES)) {
        for item in &items() {
            round_trip(item, &text);
            let _ = item.remove(Some(&text), &Default::default());
        }
    }
}

#[test]
fn lefthook_settings_of_every_layout_take_the_command() {
    let [.., item] = items();
    for text in [
        "",
        "# nothing yet",
        "pre-push:\n  jobs:\n    - run: x\n",
        "pre-commit:\n    parallel: true\npre-push:\n    jobs:\n    - run: x\n",
        "pre-commit: # ours\r\n  jobs:\r\n  - run: x\r\n",
        "pre-commit:\n  commands:\n    # first\n    lint:\n      run: x",
    ] {
        assert!(round_trip(&item, text), "{text:?}");
    }
}

#[test]
fn what_followed_the_entry_on_its_line_stays_out_of_the_comment_above() {
    let [item, ..] = items();
    let text = "{\"a\": { // note\n \"pde\": {\"args\": [\"serve\"]}, \"x\": 1 }}";
    let rest = "{\"a\": { // note\n  \"x\": 1 }}".to_owned();
    assert_eq!(item.remove(Some(text), &Default::default()), Ok(Edit::Done(Some(rest))));
}
