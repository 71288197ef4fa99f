//! The privacy notice follows the settings.

use super::*;
use crate::get;

async fn notice(flags: &[&str], env: &[(&str, &str)]) -> String {
    let text = get(&Server::serve(flags, env).await, "/privacy").await;
    assert!(!text.contains(['[', ']', '{', '}']), "part of the template is left in {text}");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[tokio::test]
async fn it_states_what_each_setting_keeps_and_no_more() {
    let facts =
        ["Neither you nor the other person is named", "A mute or a ban", "For 9 days", "operator's own systems"];
    let url = format!("http://127.0.0.1:{}/", plaza_tests::free_port());
    let hook = [("PLAZA_WEBHOOK_URL", url.as_str()), ("PLAZA_WEBHOOK_KEY", "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw")];
    for (env, stated) in [
        (&[][..], [true, false, false, false]),
        (&[OPERATED], [true, true, false, false]),
        (&[OPERATED, NAMED], [false, true, true, false]),
        (&hook, [true, true, false, true]),
    ] {
        let text = notice(&["--report-days", "9"], env).await;
        assert_eq!(facts.map(|fact| text.contains(fact)), stated, "{env:?}");
        assert!(text.contains("What your id is used for"));
    }
}

#[tokio::test]
async fn it_names_the_operator_as_text() {
    let given = ["name", "address", "phone", "email"].map(|fact| format!("--operator-{fact}=<b>{fact} & co"));
    let text = notice(&given.each_ref().map(String::as_str), &[]).await;
    for (label, fact) in [("Operator", "name"), ("Address", "address"), ("Phone", "phone"), ("Email", "email")] {
        assert!(text.contains(&format!(r#"<dt>{label}</dt><dd class="contact">&lt;b&gt;{fact} &amp; co</dd>"#)));
    }
    assert!(!text.contains("has not given a contact"));
}
