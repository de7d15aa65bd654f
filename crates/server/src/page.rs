use maud::{DOCTYPE, Markup, html};

/// `assets` are the names of its style sheets and scripts.
pub fn page(lang: &str, title: &str, assets: &[&str], body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang=(lang) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="robots" content="noindex";
                title { (title) }
                link rel="icon" href="/assets/icon.svg";
                @for name in assets {
                    @if name.ends_with(".css") { link rel="stylesheet" href={ "/assets/" (name) }; }
                    @else { script type="module" src={ "/assets/" (name) } {} }
                }
            }
            body { (body) }
        }
    }
}
