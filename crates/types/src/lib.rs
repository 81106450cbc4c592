//! Ids, requests, answers and permissions, shared by the server and the browser.
