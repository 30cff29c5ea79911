//! Negative controls: the corpus's reports, on APKs that they are not about.

use super::case::{Case, Set};

pub fn of(cases: &[Case]) -> Vec<Case> {
    let on = |case: &Case, host: &Case, set| Case {
        id: format!("{}@{}", case.id, host.id),
        apk: host.apk.clone(),
        control: Some(set),
        ..case.clone()
    };
    let hosts: Vec<&Case> = cases.iter().filter(|it| it.set() == Set::Offline).collect();
    let mut controls = Vec::new();
    for (turn, case) in cases.iter().filter(|it| it.kind == "crash").enumerate() {
        let ring = hosts.iter().cycle().skip(turn + hosts.len() / 2);
        let host = ring
            .take(hosts.len())
            .find(|host| host.package != case.package);
        controls.extend(host.map(|host| on(case, host, Set::Unrelated)));
    }
    for case in cases.iter().filter(|it| it.set() != Set::Network) {
        let mut seen = vec![&case.apk];
        for host in cases.iter().filter(|it| it.package == case.package) {
            if !seen.contains(&&host.apk) {
                seen.push(&host.apk);
                controls.push(on(case, host, Set::OtherVersion));
            }
        }
    }
    controls
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_never_meets_its_own_apk() {
        let case = |id: &str, package: &str| Case {
            id: id.into(),
            package: package.into(),
            apk: format!("{id}.apk"),
            kind: "crash".into(),
            ..Case::default()
        };
        let controls = of(&[case("a1", "a"), case("a2", "a"), case("b", "b")]);
        let ids: Vec<_> = controls.iter().map(|it| it.id.as_str()).collect();
        assert_eq!(ids, ["a1@b", "a2@b", "b@a1", "a1@a2", "a2@a1"]);
    }
}
