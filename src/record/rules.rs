//! What `pde validate` and `pde check` can find in a record.

use crate::diagnostic::rule_table;

// The two rules of `plan::faults` apply to records as well.
rule_table! {
    UNREADABLE "record-unreadable" Error "A record file is not JSON, or not a record";
    NO_ACTIONS "record-no-actions" Error "A record has no action";
    FIELD "record-field" Warning "A field of a record does not fit the schema";
    ORDER "record-order" Warning "An action is listed before one that it waits for";
    NO_VALIDATION "record-no-validation" Warning "A record changes something and checks nothing";
    UNPLANNED_INTENT "record-unplanned-intent" Warning "A secondary intent has no action";
    UNCLEAR_DEPENDENCY "record-unclear-dependency" Note "A dependency's words name no single action";
    AMBIGUITY "record-ambiguity" Note "A question about the request is open";
}
