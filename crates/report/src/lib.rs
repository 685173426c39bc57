//! Internal to agon: tables and pages made from records.
