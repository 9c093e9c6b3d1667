//! Both versions of GSD read what `pde` writes, and `pde` reads what they write.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::lifecycle::live_through;
use crate::support::{Run, Sandbox, texts};

struct Gsd<'a> {
    sandbox: &'a Sandbox,
    tool: PathBuf,
}

impl Gsd<'_> {
    /// GSD exits with 0 even for a broken tree, so only its JSON tells.
    #[track_caller]
    fn run(&self, line: &str) -> Value {
        Run::of(self.sandbox.program("node").arg(&self.tool).args(line.split(' ')), b"").ok().json()
    }

    #[track_caller]
    fn finds_it_sound(&self, stretch: &str) {
        let health = self.run("validate health");
        assert_eq!(health["errors"], json!([]), "{stretch}");
        // Shipped phases' folders, MILESTONE-CONTEXT.md, and GSD's own agents not being installed.
        let unavoidable = ["W007", "W019", "W010"];
        let codes = texts(&health["warnings"], "code");
        assert!(codes.iter().all(|code| unavoidable.contains(code)), "{stretch}: {health:#}");
        assert_eq!(self.run("validate consistency")["passed"], true, "{stretch}");
    }

    fn reads_the_roadmap(&self) {
        let roadmap = self.run("roadmap analyze");
        let totals = ["phase_count", "total_plans", "total_summaries"].map(|key| &roadmap[key]);
        assert_eq!(json!(totals), json!([3, 2, 1]), "{roadmap:#}");
        assert_eq!(roadmap["missing_phase_details"], json!(null));
        let keys = ["number", "name", "goal", "plan_count", "summary_count"];
        let phases =
            roadmap["phases"].as_array().unwrap().iter().map(|phase| keys.map(|key| &phase[key]));
        let expected = json!([
            ["2", "Auth", "Users log in", 2, 1],
            ["2.1", "Hotfix", "Sessions last", 0, 0],
            ["3", "Profile", "Users have a page", 0, 0],
        ]);
        assert_eq!(json!(phases.collect::<Vec<_>>()), expected);
        let state = self.run("state json");
        let (plans, done) =
            (&state["progress"]["total_plans"], &state["progress"]["completed_plans"]);
        assert_eq!(json!([state["milestone"], plans, done]), json!(["v1.1", 2, 1]), "{state:#}");
    }

    fn reads_the_plans(&self) {
        let index = self.run("phase-plan-index 2");
        assert_eq!(index["waves"], json!({ "1": ["02-01"], "2": ["02-02"] }));
        assert_eq!((&index["incomplete"], &index["warnings"]), (&json!(["02-02"]), &json!(null)));
        assert_eq!(index["plans"][1]["depends_on"], json!(["02-01"]));
        let plan = self.run("verify plan-structure .planning/phases/01-csv-files/01-01-PLAN.md");
        assert_eq!(
            json!([plan["valid"], plan["task_count"], plan["warnings"]]),
            json!([true, 2, []])
        );
        let file = ".planning/phases/02-auth/02-01-SUMMARY.md";
        assert_eq!(
            self.run(&format!("frontmatter validate {file} --schema summary"))["valid"],
            true
        );
        let summary = self.run(&format!("summary-extract {file}"));
        assert_eq!(summary["one_liner"], "Passwords are hashed");
        assert_eq!(
            summary["decisions"],
            json!([{ "summary": "Argon2", "rationale": "slow on purpose" }])
        );
    }

    fn writes_what_pde_reads(&self) {
        let commands = [
            "phase add Billing",
            "phase insert 2 Urgent",
            "roadmap update-plan-progress 2",
            "state advance-plan",
        ];
        for line in commands {
            assert_eq!(self.run(line)["error"], json!(null), "{line}");
        }
        let status = self.sandbox.project_json("status");
        assert_eq!(status["open"]["phase_numbers"], json!(["2", "2.1", "2.2", "3", "4"]));
        assert_eq!(texts(&status["phases"], "name")[3..], ["Urgent", "Profile", "Billing"]);
        let position = json!([status["milestone"], status["open"]["plans"], status["next_plan"]]);
        assert_eq!((position, &status["diagnostics"]), (json!(["v1.1", 2, "02-02"]), &json!([])));
        self.sandbox.run_all(&["done 02-02 -d Plain_form", "plan add Invoices --phase 4"]);
        let roadmap = self.run("roadmap analyze");
        assert_eq!(json!([roadmap["total_plans"], roadmap["total_summaries"]]), json!([3, 2]));
    }

    fn reads_a_plan_with_constraints_and_an_optional_task(&self) {
        let request = "Add avatars, and maybe update the docs. Don't touch schema.sql.";
        self.sandbox.pde(&["decompose", request]).ok();
        let added = self.sandbox.project_json("plan add --phase 3 --from latest");
        self.sandbox.pde(&["tick", "latest", "1"]).ok();
        let plan = self.run(&format!("verify plan-structure {}", added["file"].as_str().unwrap()));
        let verdict = json!([plan["valid"], plan["task_count"], plan["warnings"]]);
        assert_eq!(verdict, json!([true, 2, []]));
        assert_eq!(self.run("phase-plan-index 3")["plans"][0]["objective"], "Add avatars");
    }

    fn shares_a_workstream_with_a_project_code(&self) {
        self.sandbox.pde(&["project", "config", "set", "project_code", "SHOP"]).ok();
        assert_eq!(self.run("workstream create app")["created"], true);
        for line in ["init", "phase add Login --requirement APP-01", "plan add Form"] {
            self.sandbox.project(&format!("{line} --workstream app")).ok();
        }
        let phase = self.run("init plan-phase 1 --ws app");
        let folder = ".planning/workstreams/app/phases/SHOP-01-login";
        assert!(phase["phase_dir"].as_str().unwrap().ends_with(folder), "{phase:#}");
        assert_eq!(json!([phase["plan_count"], phase["phase_req_ids"]]), json!([1, "APP-01"]));
        let plan = self.run(&format!("frontmatter get {folder}/01-01-PLAN.md"));
        assert_eq!(plan["requirements"], json!(["APP-01"]));

        self.run("phase add Logout --ws app");
        let added = self.sandbox.project_json("plan add Button --phase 2 --workstream app");
        assert!(added["file"].as_str().unwrap().contains("/SHOP-02-logout/"), "{added:#}");
    }
}

fn round_trip(variable: &str) {
    let tool = std::env::var_os(variable).expect("run this through .ci/checks/gsd.sh").into();
    let sandbox = &Sandbox::with_git();
    let gsd = Gsd { sandbox, tool };
    live_through(sandbox, |stretch| gsd.finds_it_sound(stretch));
    gsd.reads_the_roadmap();
    gsd.reads_the_plans();
    gsd.writes_what_pde_reads();
    gsd.reads_a_plan_with_constraints_and_an_optional_task();
    gsd.shares_a_workstream_with_a_project_code();
}

#[test]
#[ignore = "needs Node and GSD: run .ci/checks/gsd.sh"]
fn get_shit_done_shares_a_tree_with_pde() {
    round_trip("GSD_CLASSIC_TOOLS");
}

#[test]
#[ignore = "needs Node and GSD: run .ci/checks/gsd.sh"]
fn gsd_core_shares_a_tree_with_pde() {
    round_trip("GSD_CORE_TOOLS");
}
