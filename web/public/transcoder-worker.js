// Runs the script whose blob address follows the #. A worker that is made straight from a blob would have the page's
// content security policy, and the server gives this file one of its own.
importScripts(location.hash.slice(1));
