// @expect RE
Promise.reject(new Error("lost"));
